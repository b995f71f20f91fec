# What the depth-limited search asks of Nine Men's Morris: an evaluation, and moves worth trying.

from base.bits cimport count_bits, lowest_bit
from base.hashing cimport scramble
from base.move_list cimport MoveList, add_move
from base.types cimport Key, Move, Score, uint64_t

cdef enum:
    HISTORY_SLOTS = 2 << REMOVAL_SHIFT
    TABLE_MIN_DEPTH = 1
    ASPIRATION_WINDOW = 20
    FUTILITY_MARGIN = 0
    # A position that has occurred once needs two more visits, four plies apart, to draw.
    SHORTEST_THREEFOLD = 5

    CRAMPED_STEPS = 6
    REMOVAL_RANK = 16384
    BLOCK_RANK = 3072
    POINT_RANK = 128


cdef inline Board closable(Board men, int hand, Board empty) noexcept nogil:
    """The points on which these men can close a mill with their next move."""
    if hand > 0 or flies(men, hand):
        return mill_points(men) & empty
    # A man that slides along the mill's own line would leave it, so it must come from the side.
    cdef Board ahead = clockwise(men), behind = anticlockwise(men)
    return empty & (
        ahead & behind & (clockwise(ahead) | anticlockwise(behind)) & CORNERS
        | ahead & behind & (inward(men) | outward(men))
        | across_pairs(men) & (ahead | behind)
    )


cdef inline int count_steps(Board men, Board empty) noexcept nogil:
    return (
        count_bits(<uint64_t>(clockwise(men) & empty) << 32 | anticlockwise(men) & empty)
        + count_bits(<uint64_t>(inward(men) & empty) << 32 | outward(men) & empty)
    )


cdef inline int side_points(
    const Weights* weights, Board men, int hand, Board empty
) noexcept nogil:
    cdef Board threats = closable(men, hand, empty), in_mills = men & mill_points(men)
    cdef int steps = count_steps(men, empty), cramp = max(CRAMPED_STEPS - steps - hand, 0)
    return (
        weights.base
        + weights.man * (count_bits(men) + hand)
        + weights.step * steps
        + weights.cramp * cramp * cramp
        + weights.mobile_man * count_bits(men & neighbours(empty))
        + weights.threat * (threats != 0)
        + weights.fork * (threats & (threats - 1) != 0)
        + weights.mill * (in_mills != 0)
        + weights.free_mill * (in_mills & neighbours(empty) != 0)
        + weights.swing * (neighbours(in_mills) & threats != 0)
    )


cdef inline Score evaluate(const Game* game, const State* state) noexcept nogil:
    cdef Board empty = empty_points(state)
    cdef int ours = PLACING, theirs = PLACING
    if state.our_hand == 0:
        ours = SLIDING + 2 * flies(state.us, 0) + flies(state.them, 0)
        theirs = SLIDING + 2 * flies(state.them, 0) + flies(state.us, 0)
    return (
        game.weights[ours].tempo
        + side_points(&game.weights[ours], state.us, state.our_hand, empty)
        - side_points(&game.weights[theirs], state.them, state.their_hand, empty)
    )


cdef inline int victim_rank(const State* state, int victim) noexcept nogil:
    """Best to remove is a man that the opponent's next mill needs, and then one that can move."""
    cdef Board man = <Board>1 << victim, empty = empty_points(state)
    cdef int threats_left = count_bits(closable(state.them ^ man, state.their_hand, empty))
    return REMOVAL_RANK + POINT_RANK * (count_bits(neighbours(man) & empty) - 8 * threats_left)


cdef inline void rank_moves(const Game* game, const State* state, MoveList* options) noexcept nogil:
    cdef Board empty = empty_points(state), target
    cdef Board blocks = closable(state.them, state.their_hand, empty)
    cdef Move move
    cdef int i
    for i in range(options.count):
        move = options.moves[i]
        target = <Board>1 << target_of(move)
        options.ranks[i] = POINT_RANK * count_bits(neighbours(target) & empty)
        if victim_of(move) >= 0:
            options.ranks[i] += victim_rank(state, victim_of(move))
        if target & blocks != 0:
            options.ranks[i] += BLOCK_RANK


cdef inline bint has_last_mill(const State* state) noexcept nogil:
    """Whether the side to move can win at once, by leaving the opponent two men."""
    return (
        count_bits(state.them) + state.their_hand == FLYING_MEN
        and state.them != 0
        and closable(state.us, state.our_hand, empty_points(state)) != 0
    )


cdef inline void candidate_moves(
    const Game* game, const State* state, MoveList* options
) noexcept nogil:
    if has_last_mill(state):
        moves_to(state, 0, options.moves)
        add_move(options, options.moves[0], 0)
        return
    options.count = legal_moves(game, state, options.moves)
    options.unranked = True


cdef inline bint is_forced(const Game* game, const State* state, int level) noexcept nogil:
    return has_last_mill(state)


cdef inline void forcing_moves(
    const Game* game, const State* state, int level, MoveList* options
) noexcept nogil:
    """The moves that close a mill."""
    if state.them != 0 and closable(state.us, state.our_hand, empty_points(state)) != 0:
        options.count = moves_to(state, 0, options.moves)
        rank_moves(game, state, options)


cdef inline int history_slot(const Game* game, const State* state, Move move) noexcept nogil:
    return 2 * (move & (1 << REMOVAL_SHIFT) - 1) + state.turn


cdef inline Key table_key(const Game* game, const State* state, int depth) noexcept nogil:
    """The men, and as much of the past as can change the result.

    The fastest win never comes back to a position, so one that has occurred just once cannot
    spoil it. Only a search that plays repetitions out, and is deep enough, needs the whole trail.
    Without such a past the key is a bijection, so no proof rests on a collision.
    """
    cdef Key past = state.seen if depth >= SHORTEST_THREEFOLD else state.seen_twice
    cdef uint64_t counts = state.quiet << 4 | state.our_hand  # with the turn, both hands
    return scramble(counts << 49 | footprint(state)) ^ past


cdef inline bint may_reduce(const Game* game, const State* state, Move move) noexcept nogil:
    return victim_of(move) < 0


cdef inline bint pass_turn(const Game* game, const State* state, State* passed) noexcept nogil:
    """No null move: having to open a mill or give up a block is how most games are lost."""
    return False
