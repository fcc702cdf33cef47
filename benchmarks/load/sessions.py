"""Run against an installation: makes players and prints a session key for each."""

import sys

import django
from django.db import transaction
from django.test import Client

if __name__ == "__main__":
    django.setup()
    from accounts.models import User

    with transaction.atomic():
        for number in range(int(sys.argv[1])):
            client = Client()
            client.force_login(User.objects.create_user(f"load{number}"))
            print(client.cookies["sessionid"].value)
