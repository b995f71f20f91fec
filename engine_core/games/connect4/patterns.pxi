# What a proof depended on, so that it serves every position that agrees with it there.
#
# A bound is proven for one player, the *claimant*, against the other, the *rival*. A line is
# *closed* to the rival if it holds a stone of the claimant's. A pattern has
#
#   stones  cells that must hold the claimant's stones: those of the lines that the proof wins by
#   closed  lines that must be closed to the rival: those that the rival could fill in the proof
#
# and holds for any unfinished position with the same column heights that meets both.
#
# Why. The proof is a strategy for the claimant. With the same heights the same moves are legal, so
# it can be followed in the other position. It could fail there in only two ways. The rival might
# complete a line on the way; but any line that lies within the stones and the rival's moves is in
# `closed`. Or a line that the claimant completes might hold a stone of the rival's; but its stones
# are in `stones`. If the claimant completes some other line earlier, so much the better.
#
# Each function below gives what one step of a proof needs, and says why that is enough.

from base.bitset cimport empty_set, has_members
from base.lanes cimport Board, first_lane, splat
from base.types cimport Value

cdef enum:
    HAS_PATTERNS = 1
    SCREENED_WORDS = sizeof(Board) // 16 * 2  # the stones; with one word of them there is no gain

cdef struct Pattern:
    Board stones
    LineSet closed


cdef inline int pattern_words(const Game* game) noexcept nogil:
    return sizeof(Board) // 8 + set_words(game)


cdef inline void unite_patterns(Pattern* pattern, const Pattern* other) noexcept nogil:
    pattern.stones |= other.stones
    pattern.closed |= other.closed


cdef inline Board stones_behind(const Game* game, Board stones, Board threats) noexcept nogil:
    """The stones of one line for each of these threats."""
    cdef Board threat, found = 0
    while threats != 0:
        threat = threats & ~(threats - 1)
        threats ^= threat
        found |= first_line(game, lines_inside(game, stones | threat))
    return found & stones


# The steps of a proof.

cdef inline void refute_other_moves(
    const Game* game, Board rival, Board claimant, Board threats, Pattern* pattern
) noexcept nogil:
    """The rival is to move. It cannot win at once, and the moves that were not tried lose at once.

    A playable threat refutes all moves but the block, which a second such threat or one directly
    above refutes too. Otherwise each threat refutes the move under it.
    """
    cdef Board playable = playable_cells(game, rival | claimant), direct = threats & playable
    cdef Board first = direct & ~(direct - 1), second = direct ^ first
    cdef Board used = threats & (playable if direct == 0 else first) << 1
    used = first | (used if second == 0 else second & ~(second - 1))
    pattern.closed = lines_in_one(game, rival | claimant)
    pattern.stones = stones_behind(game, claimant, used)


cdef inline void explain_unlisted_moves(
    const Game* game, const Children* children, Pattern* pattern
) noexcept nogil:
    cdef const Node* node = &children.parent
    refute_other_moves(game, node.us, node.them, node.their_threats, pattern)


cdef inline void explain_known(
    const Game* game, const Node* node, bint is_for_mover, Pattern* pattern
) noexcept nogil:
    """The heights and all of one player's stones leave just one position."""
    pattern.stones, pattern.closed = node.us if is_for_mover else node.them, empty_set()


cdef inline void lift_pattern(
    const Game* game, const Children* children, int index, bint is_for_parent, Pattern* pattern
) noexcept nogil:
    """Turn a child's pattern into one for the move that leads to it.

    The claimant's own moves close the lines that they lie in, and supply the stones on them.
    """
    cdef Board move = children.move[index]
    if children.last[index] != move:
        lift_over_replies(game, children, index, is_for_parent, pattern)
    if is_for_parent:
        pattern.closed &= ~lines_at(game, move)
    pattern.stones &= children.parent.us | children.parent.them


cdef void lift_over_replies(
    const Game* game, const Children* children, int index, bint is_for_parent, Pattern* pattern
) noexcept nogil:
    """Play the forced replies again. Each of the rival's must be forced in the other position."""
    cdef Board us = children.parent.them, them = children.parent.us | children.move[index]
    cdef Board threats, reply = 0
    cdef LineSet taken = empty_set(), closed = empty_set()
    cdef bint is_rival = is_for_parent
    cdef Pattern step
    while reply != children.last[index]:
        threats = threats_of(game, them, game.cells ^ us ^ them)
        reply = non_losing_cells(playable_cells(game, us | them), threats)
        if is_rival:
            refute_other_moves(game, us, them, threats, &step)
            closed |= step.closed & ~taken
            pattern.stones |= step.stones
        else:
            taken |= lines_at(game, reply)
        us, them, is_rival = them, us | reply, not is_rival
    pattern.closed = pattern.closed & ~taken | closed


cdef inline Value explain_bound(
    const Game* game, const Children* children, int index, bint is_for_mover, Value needed,
    Pattern* pattern,
) noexcept nogil:
    """Give the pattern of a child whose bounds show that the claimant gets `needed` or more.

    Return what the pattern secures, which may be less than the bounds do: of the arguments that
    are enough, this takes the one that asks least.
    """
    cdef Board us = children.us[index], them = children.them[index], move
    cdef int empty_count = children.empty_counts[index]
    # The claimant's value if the rival wins with its next move, and with the one after.
    cdef Value at_once = -((empty_count + 1 - is_for_mover) >> 1), later = at_once + 1
    pattern.stones, pattern.closed = 0, empty_set()
    if needed <= at_once:
        return at_once
    if is_for_mover:
        if needed == later:
            move = children.options[index] & ~(children.options[index] - 1)
            pattern.closed = lines_in_one(game, us | them | move) & ~lines_at(game, move)
            return later
        move = children.defence[index]
        rule_out_win_in_two(game, them, us | move, children.our_threats[index], pattern)
        pattern.closed &= ~lines_at(game, move)
        pattern.stones &= us
        return later + 1
    if needed == later:
        pattern.closed = lines_in_one(game, us | them)
        return later
    if children.options[index] == 0:
        refute_other_moves(game, us, them, children.their_threats[index], pattern)
        return empty_count >> 1
    if children.margin[index] == 0:
        rule_out_win_in_two(game, us, them, children.their_threats[index], pattern)
        return later + 1
    return explain_follow_up(game, children, index, needed, pattern)


cdef inline void rule_out_win_in_two(
    const Game* game, Board rival, Board claimant, Board threats, Pattern* pattern
) noexcept nogil:
    """horizon.pxi has shown that the rival, to move, cannot win in two.

    The same replies work if the rival has no further line that could be filled in time, and the
    threats still stand that make some of its first moves lose.
    """
    cdef Board above = threats & playable_cells(game, rival | claimant) << 1
    pattern.closed = lines_in_two(game, rival | claimant) & lines_through(game, claimant)
    pattern.stones = stones_behind(game, claimant, above)


cdef inline Value explain_follow_up(
    const Game* game, const Children* children, int index, Value needed, Pattern* pattern
) noexcept nogil:
    """follow_up.pxi has found a way to answer every move. The answers depend only on the heights.

    The rival gets no cell of the share, and none from a cut upward while the threat there stands.
    Of the lines that this leaves, those that are open here were found to be harmless: upright ones
    because of the answers alone, and ones across because of the claimant's lines below them.
    """
    cdef Board claimant = children.them[index]
    cdef Board in_play = children.in_play[index], share = children.share[index]
    cdef Board below, cuts = playable_cells(game, in_play)
    cdef LineSet closed = lines_through(game, claimant)
    cdef LineSet reach = lines_inside(game, in_play & ~share)
    cdef Value value = children.margin[index] - 1
    pattern.closed = reach & closed
    if cuts != 0:
        pattern.stones = stones_behind(game, claimant, cuts)
    elif needed > 0:
        pattern.stones = claimant & first_line(game, lines_inside(game, claimant | share))
    else:
        value = 0
    if has_members(reach & ~closed & game.tables.across):
        below = first_lane(cells_in_fours(splat(claimant | share), stride(game)))
        pattern.stones |= claimant & below
    return value
