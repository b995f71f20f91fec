# The prover: null-window alpha-beta to the end of the game. Include it after kernel.pxi.
# contract.pxi says what it asks of a game.

from libc.stdint cimport int8_t

from base.bits cimport LineStart, bit_length, shared_load, shared_store, unlikely
from base.checks cimport check
from base.clock cimport Clock, count_node
from base.job cimport BUSY_SLOTS, ProverTeam
from base.known cimport Known
from base.lemmas cimport LemmaLog
from base.table cimport CACHED_BUCKETS, Table
from base.types cimport VALUE_LIMIT, ProofKey, Value, int64_t, uint64_t

include "search/prover/contract.pxi"

cdef enum:
    NOT_UNWINDING = 1 << 30
    MEAN_OF_LAST = 8   # about so many proofs make up a running mean
    PATIENCE = 3       # where a cutoff is due, threads stay together for so many children
    MOVE_SLOTS = 64    # a scene's weights fill a cache line
    INDEX_BITS = 12
    INDEX_MASK = (1 << INDEX_BITS) - 1

# A child that is not settled yet: its rank and its index in one number, the best being the largest.
ctypedef int64_t Candidate

cdef struct Frame:
    Children children
    Candidate candidates[MAX_MOVES]
    int count    # of candidates
    int current  # the child that is being searched, or that reached beta
    Value beta
    bint expects_cutoff     # as it would come if every first child were the right one
    uint64_t first_node     # the count when its test began
    int64_t* typical_nodes  # the mean that this node's proof counts toward, or NULL
    int scene_count
    int8_t* scenes[MAX_SCENES]  # rows of the habits' weights
    # By a child's index: where the table has it, and what its test has shown.
    ProofKey keys[MAX_MOVES]
    uint64_t* buckets[MAX_MOVES][2]
    Value values[MAX_MOVES]  # bounds, for the parent
    Pattern patterns[MAX_MOVES]

cdef struct Habits:
    int rows  # that are in use: a power of two, or 0
    int usual_effort[MAX_PROOF_PLIES + 1]  # of a cutoff, by `plies_to_decide`
    LineStart aligned
    int8_t weights[1 << MOST_SCENE_BITS][MOVE_SLOTS]

cdef struct Prover:
    Game game
    Table table
    Clock* clock
    Known known
    ProverTeam* team
    bint splits_groups
    LemmaLog lemma_log
    uint64_t give_up_at  # a count of the clock's nodes
    int moot_ply  # the nodes from this ply down return at once, and store nothing
    int64_t typical_nodes[MAX_PROOF_PLIES + 1]  # running means, for second_opinion.pxi
    Frame frames[MAX_PROOF_PLIES + 1]
    Habits habits

include "search/prover/forecast.pxi"
include "search/prover/habits.pxi"
include "search/prover/keys.pxi"
include "search/prover/patterns.pxi"


cdef Value prove(
    Prover* prover, const Node* node, Value beta, int ply, Pattern* pattern
) noexcept nogil:
    """Decide whether the node's value reaches beta, and give the pattern of the proof.

    A result >= beta is a lower bound on the value; any other is an upper bound.
    """
    check(ply <= MAX_PROOF_PLIES, "a proof is deeper than its game allows")
    cdef Frame* frame = &prover.frames[ply]
    frame.beta = beta
    frame.typical_nodes = NULL
    frame.first_node = prover.clock.nodes
    if count_node(prover.clock) and find_moot_node(prover, ply):
        return 0
    cdef Value value
    if unlikely(ply <= prover.known.plies):
        if known_value(&prover.game, &prover.known, node, &value):
            if uses_patterns(prover):
                explain_known(&prover.game, node, value >= beta, pattern)
            return value
    expand(&prover.game, node, beta, &frame.children)
    value = prove_children(prover, beta, ply)
    if unlikely(prover.moot_ply <= ply):
        return 0
    check(-VALUE_LIMIT < value < VALUE_LIMIT, "a node has no children, or a value is out of range")
    if uses_patterns(prover):
        return explain_node(prover, frame, beta, value >= beta, pattern)
    return value


cdef inline bint uses_patterns(const Prover* prover) noexcept nogil:
    return HAS_PATTERNS and prover.game.game_bounds


cdef inline Value prove_children(Prover* prover, Value beta, int ply) noexcept nogil:
    """Try the cheapest evidence first, for all the children: bounds, the table, then search."""
    cdef Frame* frame = &prover.frames[ply]
    cdef Value best = sift_by_bounds(frame, beta)
    if best >= beta or frame.count == 0:
        return best

    cdef int i, index
    fetch_entries(prover, frame)
    cdef bint has_habits = frame.count > 1 and find_scenes(prover, frame, beta)
    # Quick ranking fills the wait for the buckets. Otherwise the table goes first and may spare it.
    cdef bint ranks_first = RANKS_WHILE_WAITING and prover.table.bucket_count > CACHED_BUCKETS
    if ranks_first:
        rank_children(&prover.game, &frame.children, beta)
    best = max(best, sift_by_table(prover, frame, beta, ranks_first))
    if best >= beta:
        if has_habits:
            pull_habit(prover, frame, frame.current, PULL_WORKED)
        return best
    if frame.count > 1:
        if not ranks_first:
            rank_children(&prover.game, &frame.children, beta)
            for i in range(frame.count):
                index = index_of(frame.candidates[i])
                frame.candidates[i] = candidate_of(index, frame.children.rank[index])
        if has_habits:
            rank_by_habits(prover, frame)
        if frame.expects_cutoff:
            second_opinion(prover, beta, ply)

    cdef uint64_t before
    for i in range(frame.count):
        frame.current = index = choose_next(prover, frame, i, ply)
        before = prover.clock.nodes
        best = max(best, prove_child(prover, frame, index, i > 0, beta, ply))
        if unlikely(prover.moot_ply <= ply):
            break
        if best >= beta:
            if has_habits and frame.count > 1:
                learn_from_cutoff(prover, frame, i, prover.clock.nodes - before)
            break
    return best


cdef inline Candidate candidate_of(int index, int64_t rank) noexcept nogil:
    return rank * (INDEX_MASK + 1) + (INDEX_MASK - index)


cdef inline int index_of(Candidate candidate) noexcept nogil:
    return ~candidate & INDEX_MASK


cdef inline Value sift_by_bounds(Frame* frame, Value beta) noexcept nogil:
    """List the children that may reach beta. Return the best bound among the others."""
    cdef Value upper, best = -VALUE_LIMIT
    cdef int i, count = 0
    check(frame.children.count <= MAX_MOVES, "a node has too many children")
    for i in range(frame.children.count):
        check(frame.children.lower[i] <= frame.children.upper[i], "a child's bounds cross")
        if frame.children.lower[i] >= beta:
            frame.current = i
            return frame.children.lower[i]
        upper = frame.children.upper[i]
        best = max(best, upper if upper < beta else -VALUE_LIMIT)
        frame.candidates[count] = candidate_of(i, 0)
        count += upper >= beta
    frame.count = count
    return best


cdef inline void fetch_entries(Prover* prover, Frame* frame) noexcept nogil:
    """Make the candidates' keys, and send for their buckets."""
    cdef int i, index
    key_children(&prover.game, &frame.children)
    for i in range(frame.count):
        index = index_of(frame.candidates[i])
        if uses_patterns(prover):
            fetch_patterns(prover, frame, index)
        else:
            fetch_keyed(prover, frame, index)


cdef inline Value sift_by_table(
    Prover* prover, Frame* frame, Value beta, bint is_ranked
) noexcept nogil:
    """Drop the candidates that the table settles. Return the best bound among those."""
    cdef Value best = -VALUE_LIMIT
    cdef bint is_settled
    cdef int i, index, count = 0
    for i in range(frame.count):
        index = index_of(frame.candidates[i])
        is_settled = recall_child(prover, frame, index, beta)
        if is_settled and frame.values[index] >= beta:
            frame.current = index
            return frame.values[index]
        best = max(best, frame.values[index] if is_settled else -VALUE_LIMIT)
        frame.candidates[count] = candidate_of(index, frame.children.rank[index] * is_ranked)
        count += not is_settled
    frame.count = count
    return best


cdef inline bint recall_child(
    const Prover* prover, Frame* frame, int index, Value beta
) noexcept nogil:
    """Whether the table settles a child's test. If so, the frame has the result."""
    if uses_patterns(prover):
        return (
            recall_pattern(prover, frame, index, True, beta)
            or recall_pattern(prover, frame, index, False, beta)
        )
    return recall_keyed(prover, frame, index, beta)


cdef inline int choose_next(const Prover* prover, Frame* frame, int place, int ply) noexcept nogil:
    """Bring the best of the remaining candidates to this place, and return its index."""
    cdef Candidate other, best = frame.candidates[place]
    cdef int i
    for i in range(place + 1, frame.count):
        other = frame.candidates[i]
        frame.candidates[i] = min(best, other)
        best = max(best, other)
    frame.candidates[place] = best
    if unlikely(prover.team != NULL and ply < SHARED_PLIES):
        if place >= (PATIENCE if frame.expects_cutoff else 1):
            avoid_busy_child(prover, frame, place)
    return index_of(frame.candidates[place])


cdef void avoid_busy_child(const Prover* prover, Frame* frame, int place) noexcept nogil:
    """Once the first children have failed, probably all must be searched. Leaving until last those
    that another thread is in splits them between the threads.
    """
    cdef int i, best = -1
    for i in range(place, frame.count):
        if not is_busy(prover, frame, index_of(frame.candidates[i])) and (
            best < 0 or frame.candidates[i] > frame.candidates[best]
        ):
            best = i
    if best > place:
        frame.candidates[place], frame.candidates[best] = (
            frame.candidates[best], frame.candidates[place]
        )


cdef inline Value prove_child(
    Prover* prover, Frame* frame, int index, bint has_elder, Value beta, int ply
) noexcept nogil:
    """`prove` for one child, seen from the parent."""
    # An elder sibling's proof may have passed through this child. With patterns that is too rare
    # to be worth a look, unless other threads are at work.
    if has_elder and (prover.team != NULL or not uses_patterns(prover)):
        if recall_child(prover, frame, index, beta):
            return frame.values[index]

    cdef bint shared = prover.team != NULL and ply < SHARED_PLIES
    cdef bint same_side = frame.children.same_side[index] != 0
    cdef Frame* below = &prover.frames[ply + 1]
    cdef Node child
    child_node(&frame.children, index, &child)
    if shared:
        mark_busy(prover, frame, index, True)
    below.expects_cutoff = (frame.expects_cutoff and not has_elder) == same_side
    cdef Value value = prove(
        prover, &child, beta if same_side else 1 - beta, ply + 1, &frame.patterns[index]
    )
    if shared:
        mark_busy(prover, frame, index, False)
    if unlikely(prover.moot_ply <= ply + 1):
        if prover.moot_ply == ply + 1:
            prover.moot_ply = NOT_UNWINDING
        return frame.values[index]

    frame.values[index] = value if same_side else -value
    cdef int64_t nodes = prover.clock.nodes - below.first_node
    if below.typical_nodes != NULL:
        below.typical_nodes[0] += (nodes - below.typical_nodes[0]) // MEAN_OF_LAST
    if uses_patterns(prover):
        store_pattern(prover, frame, index, beta, bit_length(nodes))
    else:
        store_keyed(prover, frame, index, beta, bit_length(nodes))
    return frame.values[index]


cdef void mark_busy(Prover* prover, const Frame* frame, int index, bint is_in) noexcept nogil:
    cdef uint64_t mark = child_key(&frame.children, index).check
    shared_store(&prover.team.busy[mark % BUSY_SLOTS], mark if is_in else 0)


cdef inline bint is_busy(const Prover* prover, const Frame* frame, int index) noexcept nogil:
    """Whether another thread seems to be in this child. A wrong answer only costs time."""
    cdef uint64_t mark = child_key(&frame.children, index).check
    return shared_load(&prover.team.busy[mark % BUSY_SLOTS]) == mark


cdef bint find_moot_node(Prover* prover, int ply) noexcept nogil:
    """Start unwinding if a limit is reached, or another thread has settled an ancestor."""
    cdef Frame* frame
    cdef int above
    if prover.clock.stopped or prover.clock.nodes >= prover.give_up_at:
        prover.moot_ply = 0
        return True
    prover.clock.next_poll = min(prover.clock.next_poll, prover.give_up_at)
    if prover.clock.wants_news:
        prover.clock.forecast = forecast_nodes(prover, ply)
    if prover.team == NULL:
        return False
    for above in range(min(ply, SHARED_PLIES)):
        frame = &prover.frames[above]
        if recall_child(prover, frame, frame.current, frame.beta):
            prover.moot_ply = above + 1
            return True
    return False


include "search/prover/root.pxi"
