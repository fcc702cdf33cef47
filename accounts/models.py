import unicodedata
from typing import Any, ClassVar

from django.contrib.auth import models as auth
from django.db import models
from django.db.models import Q

from . import names

MAX_NAME_LENGTH = 24


class NameKeyField(models.TextField[str, str]):
    """Derived from the username whenever the row is written, by `bulk_create` too."""

    KEYS = {"name_skeleton": names.skeleton, "name_outline": names.outline}

    def pre_save(self, model_instance: Any, add: bool) -> str:
        key = self.KEYS[self.name](model_instance.username)
        setattr(model_instance, self.attname, key)
        return key


class UserManager(auth.UserManager["User"]):
    def named_like(self, name: str) -> models.QuerySet["User"]:
        return self.filter(
            Q(name_skeleton=names.skeleton(name)) | Q(name_outline=names.outline(name))
        )

    def named(self, name: str) -> "User | None":
        """The account with this very name, however it is cased or composed."""
        folded = names.fold(name)
        return next((u for u in self.named_like(name) if names.fold(u.username) == folded), None)


class User(auth.AbstractUser):
    first_name = None  # type: ignore[assignment]
    last_name = None  # type: ignore[assignment]
    username = models.CharField(
        max_length=MAX_NAME_LENGTH,
        unique=True,
        validators=[names.validate_username],
        error_messages={"unique": "That name is taken."},
    )
    name_skeleton = NameKeyField(editable=False, blank=True)
    name_outline = NameKeyField(editable=False, blank=True)
    house_key = models.SlugField(  # noqa: DJ001 (unique, so people need NULL)
        null=True, unique=True, editable=False, help_text="Set for the house's bots only."
    )
    watchable = models.BooleanField(
        default=True, db_default=True, help_text="Whether others may watch games in progress."
    )

    objects: ClassVar[UserManager] = UserManager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["name_skeleton"], name="one_name_a_skeleton"),
            models.UniqueConstraint(fields=["name_outline"], name="one_name_an_outline"),
        ]

    def save(self, *args: Any, **kwargs: Any) -> None:
        if "username" in (fields := kwargs.get("update_fields") or ()):
            kwargs["update_fields"] = {*fields, *NameKeyField.KEYS}
        super().save(*args, **kwargs)

    @classmethod
    def normalize_username(cls, username: Any) -> Any:
        # Django's NFKC would respell ordinary Thai and Lao names.
        return unicodedata.normalize("NFC", username) if isinstance(username, str) else username

    @property
    def is_bot(self) -> bool:
        return self.house_key is not None

    def get_full_name(self) -> str:
        return self.username

    def get_short_name(self) -> str:
        return self.username
