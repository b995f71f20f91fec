# A quick, inexact look a few plies ahead. It only orders the prover's moves and picks its first
# test, so it may prune as boldly as it likes: no value rests on it.

from base.bits cimport count_bits, lowest_bit
from base.hashing cimport proof_key
from base.move_list cimport MoveList, add_move, empty_list, take_best
from base.score_table cimport LOWER_BOUND, UPPER_BOUND, ScoreEntry, read_score, write_score
from base.types cimport INFINITE, Key, Move, Score
from base.clock cimport Clock, count_node

cdef enum:
    SORTED_DEPTH = 3  # from this depth on, moves are sorted by the evaluation
    PROBCUT_DEPTH = 4


cdef inline bint count_and_check(Clock* clock) noexcept nogil:
    """Count a node, and return whether the search has been stopped."""
    count_node(clock)
    if clock.stopped:
        clock.next_poll = 0  # the prover notices a stop only at a poll of its own
    return clock.stopped


cdef inline Score static_score(const Game* game, Board us, Board them) noexcept nogil:
    return pattern_score(game, us, them, playable_cells(us, them, empty_cells(game, us, them)))


cdef Score look_ahead(
    const Game* game, Board us, Board them, Score alpha, Score beta, int depth
) noexcept nogil:
    """Score a position that the caller has counted. The contract is negamax's."""
    cdef Board empty = empty_cells(game, us, them)
    cdef Board playable = playable_cells(us, them, empty)
    if playable == 0:
        if playable_cells(them, us, empty) == 0:
            return DISC * final_margin(us, them, game.area)
        game.clock.nodes += 1
        return -look_ahead(game, them, us, -beta, -alpha, depth)

    cdef Score score = pattern_score(game, us, them, playable)
    cdef Score margin = game.ordering.pruning_margin * (depth + 3) // 4
    if depth == 0 or score - margin >= beta or score + margin <= alpha:
        return score

    cdef ScoreEntry entry
    cdef Key key = proof_key(us, them).index
    entry.move = NO_CELL
    if depth > 1 and read_score(game.table, key, &entry):
        if entry.depth >= depth and (
            entry.bound & LOWER_BOUND and entry.score >= beta
            or entry.bound & UPPER_BOUND and entry.score <= alpha
            or entry.bound == LOWER_BOUND | UPPER_BOUND
        ):
            return entry.score
    else:
        entry.move = NO_CELL

    cdef int shallow = probcut_depth(depth)
    cdef Score bar, safety = probcut_margin(game.ordering.pruning_margin // 2, depth)
    if depth >= PROBCUT_DEPTH and not alpha < score < beta:
        bar = beta + safety if score >= beta else alpha - safety
        if (look_ahead(game, us, them, bar - 1, bar, shallow) >= bar) == (score >= beta):
            return beta if score >= beta else alpha

    score = look_at_moves(game, us, them, playable, alpha, beta, depth, &entry.move)
    if depth > 1 and not game.clock.stopped:
        entry.bound = LOWER_BOUND * (score > alpha) | UPPER_BOUND * (score < beta)
        entry.score, entry.depth, entry.guessed = score, depth, True
        write_score(game.table, key, &entry)
    return score


cdef inline Score look_at_moves(
    const Game* game, Board us, Board them, Board playable,
    Score alpha, Score beta, int depth, Move* best_cell,
) noexcept nogil:
    """Start with `best_cell`, if it is playable, and leave the best cell there."""
    cdef Move cells[MAX_MOVES]
    cdef int ranks[MAX_MOVES]
    cdef MoveList options = empty_list(cells, ranks)
    cdef Board flips, risky = risky_cells(game, empty_cells(game, us, them))
    cdef int i, cell, rank
    while playable != 0:
        cell = lowest_bit(playable)
        playable &= playable - 1
        if cell == best_cell[0]:
            rank = INFINITE
        elif depth >= SORTED_DEPTH:
            game.clock.nodes += 1
            flips = flipped_discs(us, them, cell)
            rank = -static_score(game, them ^ flips, us ^ flips ^ bit(cell))
        else:
            rank = (game.corners >> cell & 1) - (risky >> cell & 1)
        add_move(&options, cell, rank)

    cdef Score score, best = -INFINITE
    for i in range(options.count):
        if best >= beta or count_and_check(game.clock):
            break
        cell = take_best(&options, i)
        flips = flipped_discs(us, them, cell)
        score = -look_ahead(
            game, them ^ flips, us ^ flips ^ bit(cell), -beta, -max(alpha, best), depth - 1
        )
        if score > best:
            best, best_cell[0] = score, cell
    return best
