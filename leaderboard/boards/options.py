"""Which part of a board is asked for, in the same words for pages, the API and sockets."""

from collections.abc import Mapping
from typing import Any, Literal, Self
from urllib.parse import urlencode

from django.utils.translation import gettext as _
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from game.service.refusals import Refusal, SignInRequired
from game.service.viewer import Viewer

from .friends import followed_by, friends_of

PAGE_SIZE = 50
LINES_BESIDE_ME = 5


class Options(BaseModel):
    model_config = ConfigDict(frozen=True)

    page: int = Field(default=1, ge=1, lt=10**9)
    size: int = Field(default=PAGE_SIZE, ge=1, le=200)
    hints: Literal["any", "none"] = Field(
        default="any", description="none leaves out hinted games."
    )
    players: Literal["all", "friends", "following"] = Field(
        default="all",
        description="following ranks you among those you follow; friends adds your leagues.",
    )
    around: Literal["page", "me"] = Field(
        default="page", description="me gives the lines on either side of yours, if you have one."
    )
    bots_page: int | None = Field(
        default=None, ge=1, lt=10**9, description="The page of `bots`, if it is not `page`."
    )

    @classmethod
    def read(cls, query: Mapping[str, Any]) -> Self:
        try:
            return cls.model_validate(dict(query.items()))
        except ValidationError as error:
            raise Refusal.of_fields(error.errors()) from error

    def require_allowed(self, viewer: Viewer) -> None:
        if not (self.everyone or viewer.signed_in):
            raise SignInRequired(_("Sign in to see your friends' scores."))

    def players_for(self, viewer: Viewer) -> set[int] | None:
        """Whose lines are asked for. None for everyone's."""
        self.require_allowed(viewer)
        if self.everyone or not viewer.user_id:
            return None
        chosen = friends_of if self.players == "friends" else followed_by
        return {viewer.user_id, *(each.pk for each in chosen(viewer.user_id))}

    def select(self, around: int | None) -> tuple[int, int, int]:
        """The page's number, offset and length: as asked for, or around the line at an offset."""
        if around is None:
            return self.page, (self.page - 1) * self.size, self.size
        first = max(0, around - LINES_BESIDE_ME)
        return around // self.size + 1, first, around - first + 1 + LINES_BESIDE_ME

    @property
    def query(self) -> str:
        return _query_string(self.model_dump(exclude_defaults=True))

    @property
    def filters(self) -> str:
        """The query string that carries these choices over to another board."""
        fields = self.model_dump(exclude_defaults=True, exclude={"page", "bots_page"})
        return _query_string(fields | ({"players": self.players} if self.names_players else {}))

    @property
    def names_players(self) -> bool:
        return "players" in self.model_fields_set

    @property
    def unhinted(self) -> bool:
        return self.hints == "none"

    @property
    def everyone(self) -> bool:
        return self.players == "all"

    @property
    def filters_lines(self) -> bool:
        return self.unhinted or not self.everyone

    @property
    def around_me(self) -> bool:
        return self.around == "me"

    @property
    def is_personal(self) -> bool:
        """Whether the lines differ from viewer to viewer."""
        return self.around_me or not self.everyone


def _query_string(fields: Mapping[str, Any]) -> str:
    return f"?{urlencode(fields)}" if fields else ""
