from django.contrib.auth.models import AbstractUser
from django.db import models
from django.db.models.functions import Lower

MAX_NAME_LENGTH = 24


class User(AbstractUser):
    first_name = None  # type: ignore[assignment]
    last_name = None  # type: ignore[assignment]
    username = models.CharField(
        max_length=MAX_NAME_LENGTH,
        unique=True,
        validators=[AbstractUser.username_validator],
        error_messages={"unique": "That name is taken."},
    )
    house_key = models.SlugField(  # noqa: DJ001 (unique, so people need NULL)
        null=True, unique=True, editable=False, help_text="Set for the house's bots only."
    )

    class Meta:
        constraints = [models.UniqueConstraint(Lower("username"), name="one_name_in_any_case")]

    @property
    def is_bot(self) -> bool:
        return self.house_key is not None

    def get_full_name(self) -> str:
        return self.username

    def get_short_name(self) -> str:
        return self.username
