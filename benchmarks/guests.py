import httpx

from .load.players import CSRF_TOKEN


def start_as_guest(url: str) -> tuple[str, str]:
    """A new level game's id, and the session that it belongs to."""
    headers = {"Cookie": f"csrftoken={CSRF_TOKEN}", "X-CSRFToken": CSRF_TOKEN}
    answer = httpx.post(
        f"{url}/api/v1/games", json={"mode": "practice"}, headers=headers, trust_env=False
    )
    return answer.raise_for_status().json()["game"], answer.cookies["sessionid"]
