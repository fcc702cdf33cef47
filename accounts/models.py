import unicodedata
from collections.abc import Iterator
from typing import Any, ClassVar

from django.contrib.auth import models as auth
from django.db import models, transaction
from django.db.models import F, Q
from django.dispatch import Signal
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from . import names

MAX_NAME_LENGTH = 24

# Sent with `player`, in the transaction that stores it, whichever page or command set it.
new_password = Signal()


class NameKeyField(models.TextField[str, str]):
    """Derived from the username whenever the row is written, by `bulk_create` too.

    `QuerySet.update` and raw SQL bypass it, so rename with `save`.
    """

    KEYS = {
        "name_skeleton": names.skeleton,
        "name_outline": names.outline,
        "name_search": names.search_key,
    }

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

    def matching(self, text: str) -> models.QuerySet["User"]:
        """Names that hold the text, whatever its case, accents, punctuation or look-alikes."""
        if key := names.search_key(text):
            return self.filter(name_search__contains=key)
        signs = names.skeleton(text)
        return (
            self.filter(name_skeleton__contains=signs)
            if signs and "\0" not in signs
            else self.none()
        )


class Marking(models.TextChoices):
    """Who keeps the marks at a player's table."""

    # Translators: a choice of how parked cards are marked: by the table itself.
    CHIPS = "chips", _("Automatic")
    # Translators: a choice of how parked cards are marked: by the player.
    HAND = "hand", _("By hand")
    # Translators: a choice of how parked cards are marked: not at all.
    NONE = "none", pgettext_lazy("marking", "None")


class User(auth.AbstractUser):
    # Set on a copy whose name is hidden from the viewer.
    is_hidden = False

    first_name = None  # type: ignore[assignment]
    last_name = None  # type: ignore[assignment]
    username = models.CharField(
        max_length=MAX_NAME_LENGTH,
        unique=True,
        validators=[names.validate_username],
        error_messages={"unique": _("That name is taken.")},
    )
    name_skeleton = NameKeyField(editable=False, blank=True)
    name_outline = NameKeyField(editable=False, blank=True)
    name_search = NameKeyField(editable=False, blank=True, db_default="")
    house_key = models.SlugField(  # noqa: DJ001 (unique, so people need NULL)
        null=True, unique=True, editable=False, help_text="Set for the house's bots only."
    )
    bot_account = models.BooleanField(
        default=False, db_default=False, editable=False, help_text="Made for a program, for good."
    )
    watchable = models.BooleanField(
        default=True, db_default=True, help_text="Whether others may watch games in progress."
    )
    private = models.BooleanField(
        default=False, db_default=False, help_text="Name, profile and games are for leagues only."
    )
    marking = models.CharField(
        max_length=8, choices=Marking, default=Marking.CHIPS, db_default="chips", editable=False
    )
    language = models.CharField(
        max_length=16, default="", db_default="", editable=False, help_text="If one was chosen."
    )
    last_language = models.CharField(
        max_length=16, default="", db_default="", editable=False, help_text="Else mail is in this."
    )
    times_banned = models.PositiveIntegerField(default=0, db_default=0, editable=False)
    # These three change together, in `zones.change`.
    time_zone = models.CharField(max_length=64, default="", db_default="", editable=False)
    former_time_zone = models.CharField(max_length=64, default="", db_default="", editable=False)
    time_zone_counts_at = models.DateTimeField(null=True, editable=False)
    inbox_seen_at = models.DateTimeField(null=True, editable=False)

    objects: ClassVar[UserManager] = UserManager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["name_skeleton"], name="one_name_a_skeleton"),
            models.UniqueConstraint(fields=["name_outline"], name="one_name_an_outline"),
            # Without a session a bot reaches no league, tournament, race or moderation.
            models.CheckConstraint(
                condition=Q(bot_account=False) | Q(password__startswith="!"),
                name="bot_accounts_have_no_password",
            ),
        ]
        indexes = [
            models.Index(fields=["email"], name="accounts_by_email"),
            models.Index(fields=["id"], condition=Q(is_active=False), name="banned_accounts"),
        ]

    def save(self, *args: Any, **kwargs: Any) -> None:
        if "username" in (fields := kwargs.get("update_fields") or ()):
            kwargs["update_fields"] = {*fields, *NameKeyField.KEYS}
        # Django's own note of `set_password`. It leaves out a stronger hash of the same password.
        is_set = self._password is not None  # type: ignore[attr-defined]
        if is_set and not self._state.adding and (not fields or "password" in fields):
            with transaction.atomic():
                super().save(*args, **kwargs)
                new_password.send(User, player=self)
        else:
            super().save(*args, **kwargs)

    def get_session_auth_hash(self) -> str:
        return self._since_last_ban(super().get_session_auth_hash())

    def get_session_auth_fallback_hash(self) -> Iterator[str]:
        return map(self._since_last_ban, super().get_session_auth_fallback_hash())

    def _since_last_ban(self, password_hash: str) -> str:
        """A session holds this, so a ban ends it for good, as a new password does."""
        return f"{password_hash}.{self.times_banned}" if self.times_banned else password_hash

    @classmethod
    def normalize_username(cls, username: Any) -> Any:
        # Django's NFKC would respell ordinary Thai and Lao names.
        return unicodedata.normalize("NFC", username) if isinstance(username, str) else username

    @property
    def is_bot(self) -> bool:
        return self.bot_account or self.house_key is not None

    def get_full_name(self) -> str:
        return self.username

    def get_short_name(self) -> str:
        return self.username


class Block(models.Model):
    blocker = models.ForeignKey(User, models.CASCADE, related_name="blocks", db_index=False)
    blocked = models.ForeignKey(User, models.CASCADE, related_name="blockers")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["blocker", "blocked"], name="block_once"),
            models.CheckConstraint(condition=~Q(blocker=F("blocked")), name="block_others"),
        ]

    def __str__(self) -> str:
        return f"Player {self.blocker_id} blocks player {self.blocked_id}"


class FormerName(models.Model):
    """A name that was given up. Once its account is gone too, nobody can take it until `until`."""

    key = models.CharField(max_length=64, db_index=True, help_text="A digest, not the name.")
    player = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")
    until = models.DateTimeField()
    signs_in = models.BooleanField(
        default=False, db_default=False, help_text="A moderator replaced it, so it still signs in."
    )

    def __str__(self) -> str:
        return f"A former name, until {self.until:%Y-%m-%d %H:%M}"


class OutgoingMail(models.Model):
    """A mail that the mail server has not taken yet."""

    sender = models.TextField()
    recipients = models.JSONField()
    message = models.TextField()
    at_most_once = models.BooleanField(default=False, db_default=False)
    created_at = models.DateTimeField(default=timezone.now)
    due_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return f"Mail {self.pk}"
