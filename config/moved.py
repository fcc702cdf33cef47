"""Released import paths that lead elsewhere now. Nothing in the project itself uses them.

Every package imports this first, so it needs nothing but the standard library.
"""

import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pkgutil import resolve_name
from types import ModuleType
from typing import Any

# `old module: new module`, or `old module:name: new module:name`.
MOVED = {
    "accounts.admin": "frontend.admin.players",
    "accounts.moderation:ModeratorPage": "frontend.admin.base:ModeratorPage",
    "accounts.templatetags.account_settings:is_production": "frontend.views.email:is_production",
    "accounts.templatetags.account_settings:register": "frontend.templatetags.presentation:register",
    "accounts.templatetags.account_settings:sends_email": "frontend.views.email:sends_email",
    "accounts.urls:urlpatterns": "frontend.urls:ACCOUNT",
    "accounts.views": "frontend.views.account",
    "accounts.views:LoginView": "frontend.views.entrance:LoginView",
    "accounts.views:SignupView": "frontend.views.entrance:SignupView",
    "accounts.views:account": "frontend.views.account:overview",
    "config.admin": "frontend.admin.site",
    "config.api": "config.server.api",
    "config.backups": "config.ops.backups",
    "config.cache": "config.server.cache",
    "config.data_folder": "config.ops.data_folder",
    "config.demo": "config.ops.demo",
    "config.embedded": "config.server.workers",
    "config.environment": "config.ops.environment",
    "config.errors": "config.server.errors",
    "config.health": "config.ops.health",
    "config.logs": "config.ops.logs",
    "config.middleware": "config.server.middleware",
    "config.pages": "config.server.page_threads",
    "config.processes": "config.server.workers",
    "config.routing:socket": "config.urls:socket",
    "config.routing:socket_patterns": "config.urls:socket_patterns",
    "config.server:MAX_FRAME_BYTES": "config.server.uvicorn_config:MAX_FRAME_BYTES",
    "config.server:PING_SECONDS": "config.server.uvicorn_config:PING_SECONDS",
    "config.server:server_config": "config.server.uvicorn_config:server_config",
    "config.static_files": "config.server.static_files",
    "frontend.views:how_to_play": "frontend.views.learn:how_to_play",
    "frontend.views:manifest": "frontend.views.learn:manifest",
    "game.api:get_replay": "game.api.routes:get_replay",
    "game.api:get_review": "game.api.routes:get_review",
    "game.api:get_state": "game.api.routes:get_state",
    "game.api:router": "game.api.routes:router",
    "game.api:start_game": "game.api.routes:start_game",
    "game.calendar": "game.deals.calendar",
    "game.calendar:IDLE_LIMIT": "game.modes:IDLE_LIMIT",
    "game.catalog": "game.deals.catalog",
    "game.consumers": "game.realtime.consumers",
    "game.engine.text_files": "game.text_files",
    "game.hints": "game.realtime.hints",
    "game.jobs": "game.service.queues",
    "game.limits": "game.service.limits",
    "game.metrics": "game.service.metrics",
    "game.new_game": "game.api.new_game",
    "game.play.forks:start_fork": "game.play.starting:start_fork",
    "game.play.moderation:reinstate": "game.play.results:put_back",
    "game.play.moderation:strike": "game.play.results:take_off",
    "game.play.races:FIRST_MOVE_PATIENCE": "game.play.deadlines:FIRST_MOVE_PATIENCE",
    "game.play.turns:charge_hint": "game.play.hinting:charge_hint",
    "game.play.turns:expire_overdue": "game.play.deadlines:expire_overdue",
    "game.protocol": "game.realtime.protocol",
    "game.refusals": "game.service.refusals",
    "game.replays": "game.study.replays",
    "game.schemas": "game.api.schemas",
    "game.study.lines": "game.engine.lines",
    "game.study.reminders:REMIND_AFTER_SECONDS": "game.service.queues:REMIND_AFTER_SECONDS",
    "game.study.reminders:remind": "game.service.queues:remind",
    "game.urls:DEAL": "frontend.urls:DEAL",
    "game.urls:urlpatterns": "frontend.urls:GAMES",
    "game.viewer": "game.service.viewer",
    "game.views.comparisons": "frontend.views.comparisons",
    "game.views.deals": "frontend.views.deals",
    "game.views.replays": "frontend.views.replays",
    "game.views.spoilers": "frontend.views.spoilers",
    "game.views.study:enter_deal": "frontend.views.spoilers:enter_deal",
    "game.views.study:enter_games": "frontend.views.spoilers:enter_games",
    "game.views.study:find_deal": "game.deals.catalog:find_deal",
    "game.views.study:number_up_to": "frontend.views.parameters:number_up_to",
    "game.views.table": "frontend.views.table",
    "game.views.table:new_game": "frontend.views.starting:new_game",
    "leaderboard.admin": "frontend.admin.results",
    "leaderboard.boards.ledger:restore": "leaderboard.boards.ledger:enter",
    "leaderboard.boards.ledger:withdraw": "leaderboard.boards.ledger:enter",
    "leaderboard.boards.reading:EXPIRIES_A_PAGE": "game.play.deadlines:BATCH",
    "leaderboard.boards.reading:expire_some": "game.play.deadlines:expire_batch",
    "leaderboard.leagues.urls:urlpatterns": "frontend.urls:LEAGUES",
    "leaderboard.leagues.views.invitations": "frontend.views.leagues.invitations",
    "leaderboard.leagues.views.managing": "frontend.views.leagues.managing",
    "leaderboard.leagues.views.tables": "frontend.views.leagues.tables",
    "leaderboard.live_play.urls:urlpatterns": "frontend.urls:LIVE_PLAY",
    "leaderboard.live_play.views": "frontend.views.live_play",
    "leaderboard.races.routing:SOCKETS": "config.urls:SOCKETS",
    "leaderboard.races.templatetags.races:RECENT_RACES": "frontend.views.races:RECENT_RACES",
    "leaderboard.races.templatetags.races:race_choices": "frontend.views.races:race_choices",
    "leaderboard.races.templatetags.races:register": "frontend.templatetags.presentation:register",
    "leaderboard.races.templatetags.races:room_of": "frontend.views.races:room_of",
    "leaderboard.races.urls:urlpatterns": "frontend.urls:RACES",
    "leaderboard.races.views": "frontend.views.races",
    "leaderboard.receivers:enter_result": "leaderboard.boards.ledger:enter",
    "leaderboard.routing:SOCKETS": "config.urls:SOCKETS",
    "leaderboard.templatetags.live_play:Challenge": "frontend.views.live_play:Challenge",
    "leaderboard.templatetags.live_play:challenge_on": "frontend.views.live_play:challenge_on",
    "leaderboard.templatetags.live_play:register": "frontend.templatetags.presentation:register",
    "leaderboard.urls:urlpatterns": "frontend.urls:BOARDS",
    "leaderboard.views.archive": "frontend.views.archive",
    "leaderboard.views.boards": "frontend.views.boards",
    "leaderboard.views.home": "frontend.views.home",
    "leaderboard.views.levels": "frontend.views.levels",
    "leaderboard.views.parameters": "frontend.views.parameters",
    "leaderboard.views.profiles": "frontend.views.profiles",
    "leaderboard.views.result": "frontend.views.table",
    "leaderboard.views.together": "frontend.views.profiles",
    "solver_tasks.review.judging": "game.advisor.judging",
    "solver_tasks.reviewing": "solver_tasks.review.storing",
    "solver_tasks.tasks:expire_games": "game.tasks:expire_games",
}

_PATHS = {old.partition(":")[0] for old in MOVED}
_PACKAGES = {path.rpartition(".")[0] for path in _PATHS}


class _Finder:
    def find_spec(self, name: str, path: Sequence[str] | None, _: Any = None) -> ModuleSpec | None:
        if path is None or (name not in _PATHS and name not in _PACKAGES):
            return None
        # A folder that holds only an old __pycache__ is found too, but has no origin.
        if (spec := PathFinder.find_spec(name, path)) and spec.origin:
            spec.loader = _StillThere(name, spec.origin)
            return spec if name in _PATHS else None
        return ModuleSpec(name, _Gone(name, ""), is_package=name in _PACKAGES)


class _StillThere(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        # On demand, since a name may have moved to a layer above.
        def moved_name(name: str) -> Any:
            if new := MOVED.get(f"{self.name}:{name}"):
                return resolve_name(new)
            raise AttributeError(f"module {self.name!r} has no attribute {name!r}")

        vars(module)["__getattr__"] = moved_name
        super().exec_module(module)


class _Gone(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        if self.name in MOVED:
            # The very same object, so that patching one path patches both.
            module = sys.modules[self.name] = resolve_name(f"{MOVED[self.name]}:")
        for old, new in MOVED.items():
            if old.startswith(f"{self.name}:"):
                setattr(module, old.partition(":")[2], resolve_name(new))


sys.meta_path.insert(0, _Finder())
