"""What a review says of a game and of each move. `game.study.commentary` finds the facts."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from . import moves
from .names import Details, fill
from .sentences import Sentences


def _missed_bonus(fact: Details) -> str:
    *plays, last = fact["line"]
    gaps = {**moves.places(last), "rank": fact["ranks"][-1], "count": len(plays)}
    if not plays:
        return fill(_("The turned {rank} could have gone straight to {foundation}."), gaps)
    if len(plays) == 1:
        # Translators: that pile's card would have gone home first.
        message = _(
            "The turned {rank} could have gone straight to {foundation}, "
            "after the {first_rank} on pile {pile}."
        )
        return fill(message, gaps, first_rank=fact["ranks"][0], pile=moves.places(plays[0])["pile"])
    # Translators: those cards would have gone home first.
    counted = ngettext(
        "The turned {rank} could have gone straight to {foundation}, "
        "after {count} card from the piles.",
        "The turned {rank} could have gone straight to {foundation}, "
        "after {count} cards from the piles.",
        len(plays),
    )
    return fill(counted, gaps)


def _more_points(fact: Details) -> str:
    # Translators: what another move would have earned.
    return fill(ngettext("{points} more point.", "{points} more points.", fact["points"]), fact)


SENTENCES: Sentences = {
    # A game without a mistake.
    # Translators: a review's verdict on a game.
    "won_safely": _("Won, and no move risked much."),
    # Translators: to give away is to lower the chance of winning.
    "won_cleanly": _("Won, and no move gave much away."),
    # Translators: judged by what the player could see, no move lowered the chance much.
    "lost_cleanly": _("No move gave much away on the cards seen."),
    # How a game was lost: a title, and then its story.
    # Translators: a heading. The game was lost by exactly this move.
    "lost_at": _("Lost at move {move}"),
    # Translators: a heading. The game was lost at this move or earlier.
    "lost_by": _("Lost by move {move}"),
    # Translators: a heading, about the game.
    "perhaps_not_lost": _("Perhaps not lost"),
    # Translators: a heading. The game could still have been won.
    "win_was_there": _("A win was still there"),
    # Translators: this game is a second try, from a position of another game.
    "lost_before_this_try": _(
        "That move came from the game that this one set out from, so no win was left for this try."
    ),
    # Translators: "it" is the move that lost the game.
    "locked_beyond_undo": _("After it, no undo could free the piles."),
    # Translators: "it" is the move that lost the game.
    "locked_by_move": _("It locked the piles, whatever the stock held."),
    # Translators: "it" is the move that lost the game.
    "lost_by_move": _("It left no way to win with this stock."),
    # Translators: "it" is the move. "Fair" means reasonable.
    "fair_choice": _("It was a fair choice on the cards seen."),
    # Translators: a line is a series of moves.
    "win_by_undo": _("The winning line begins with an undo."),
    "locked_after": _("After move {move} the piles were locked, whatever the stock held."),
    "winnable_at_end": _("Knowing the stock, the solver could still win when this game ended."),
    "winnable_at_start": _("Knowing the stock, the solver could still win from the start."),
    "winnable_after": _("Knowing the stock, the solver could still win after move {move}."),
    # Translators: "it" is the solver.
    "no_later_win": _("It found no later win, and no proof that there is none."),
    "losing_move_unproved": _("Which move lost the game is not proved."),
    # A move's part in that story.
    # Translators: "Move" is a noun.
    "move_number": _("Move {move}."),
    "move_too_late": _("Move {move}, when the game was already lost."),
    "losing_move": _("Move {move} lost the game."),
    "key_move": _("Move {move} mattered most."),
    # Translators: "it" is the move just named.
    "it_lost": _("It lost the game."),
    "another_lost": _("The game was lost at move {move}."),
    "resigned": _("Resigning gave up a game that still had a chance."),
    "chance_fell": _("The chance of winning fell from {best_chance} to {chance}."),
    "chance_held": _("The chance of winning stayed at about {chance}."),
    # The first move after which no win is left: what its player could see, and what not.
    # Translators: "it" is the move.
    "inherited_loss": _("No win was left after it."),
    "undo_would_have_saved": _("Until this card was placed, an undo could have saved the game."),
    # Translators: "it" is the move. No order of the face-down cards could win.
    "visible_lock": _("No stock could win after it, and the cards on the table showed that."),
    # Translators: "it" is the move.
    "visible_loss": _("On the cards seen it left no chance, and this stock had no win."),
    # Translators: "it" is the move, which left that chance of winning.
    "lost_by_now": _("On the cards seen it left {chance}, but by now this stock had no win."),
    # Translators: "it" is the move played.
    "hidden_loss": _("No move looked better. Only the face-down cards made it lose."),
    # Translators: "it" is the move, which left that chance of winning.
    "stock_took_the_rest": _(
        "On the cards seen it left {chance}. The face-down cards took that too."
    ),
    # Translators: "that" is the better move just advised.
    "advice_loses": _("With this stock, that loses too."),
    # Notes beside a position.
    "chance": _("Chance of winning: {chance}."),
    "fall": "{best_chance} → {chance}.",
    "drop": "{best_chance} → {chance}",
    # Translators: {better} is the name of a move, such as "put the 7 on pile B".
    "better": _("Better: {better}."),
    # Translators: {better} is the name of a move, such as "put the 7 on pile B".
    "slightly_better": _("Slightly better: {better}."),
    # Translators: said of the piles, whose cards can never all go home.
    "locked": _("Locked."),
    "no_win_left": _("With this stock, no win is left."),
    # Translators: the move could still win, but was risky for a player who cannot see the stock.
    "by_solver": _("Safe with this stock, though a risk unseen."),
    # Translators: the card turned next raised the chance of winning to this.
    "lucky_card": _("A lucky card next: now {chance}."),
    # Translators: the card turned next lowered the chance of winning to this.
    "unlucky_card": _("An unlucky card next: now {chance}."),
    "last_win": _("The solver could still win from here."),
    "last_win_by_undo": _("The solver could still win from here, with an undo."),
    # A bonus that a won game passed up.
    "missed_bonus": _missed_bonus,
    "more_points": _more_points,
    "slight_risk": _("Almost no added risk."),
    "added_risk": _("Added risk of losing: {chance}."),
}
