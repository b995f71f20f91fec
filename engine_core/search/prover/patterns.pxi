# The prover's memory in a game that has patterns. Part of prover.pxi.
#
# The test of a child ends with a claim for one of the two players, the parent's or the other, and
# with a pattern: what the proof of that claim depended on. One entry then settles every position
# that matches the pattern (Ginsberg's partition search). A node's is made of its children's.

from libc.string cimport memcpy

from base.checks cimport check
from base.lemmas cimport Lemma, new_lemma
from base.pattern_table cimport (
    CLAIM_LIMIT, Claim, Word, bucket_of, claim_of, fetch_rows, may_hold, read_pattern,
    value_claimed, write_pattern
)
from base.types cimport VALUE_LIMIT, Value, uint64_t


cdef inline bint is_for_mover(const Frame* frame, int index, bint is_for_parent) noexcept nogil:
    """Whether a claim is for the side to move in the child."""
    return is_for_parent == (frame.children.same_side[index] != 0)


cdef inline Value for_claimant(Value value, bint is_for_parent) noexcept nogil:
    return value if is_for_parent else -value


cdef inline Value needed_by(bint is_for_parent, Value beta) noexcept nogil:
    """What a player must secure for the test of beta to go their way."""
    return beta if is_for_parent else 1 - beta


cdef inline void fetch_patterns(Prover* prover, Frame* frame, int index) noexcept nogil:
    cdef int mover, rows = pattern_words(&prover.game)
    cdef uint64_t group = child_group(&prover.game, &frame.children, index, prover.splits_groups)
    for mover in range(2):
        frame.buckets[index][mover] = bucket_of(&prover.table, rows, group, mover)
        fetch_rows(frame.buckets[index][mover], rows)


cdef inline bint recall_pattern(
    const Prover* prover, Frame* frame, int index, bint is_for_parent, Value beta
) noexcept nogil:
    """Look for a pattern that settles a child in one player's favour."""
    cdef bint mover = is_for_mover(frame, index, is_for_parent)
    cdef Claim claim = claim_of(mover, needed_by(is_for_parent, beta))
    if SCREENED_WORDS and not passes_screen(prover, frame, index, mover, claim):
        return False
    cdef Pattern fixed, free, found
    describe_child(&prover.game, &frame.children, index, mover, &fixed, &free)
    claim = read_pattern(
        &prover.table, frame.buckets[index][mover], pattern_words(&prover.game), <Word*>&fixed,
        <Word*>&free, claim, <Word*>&found,
    )
    if claim == 0:
        return False
    frame.patterns[index] = pattern_from_table(&prover.game, &frame.children, index, &found)
    frame.values[index] = for_claimant(value_claimed(claim), is_for_parent)
    return True


cdef inline bint passes_screen(
    const Prover* prover, const Frame* frame, int index, bint mover, Claim needed
) noexcept nogil:
    """Only the first words are used here, so the compiler drops the work for the others."""
    cdef Pattern fixed, free
    describe_child(&prover.game, &frame.children, index, mover, &fixed, &free)
    cdef const uint64_t* bucket = frame.buckets[index][mover]
    return may_hold(bucket, SCREENED_WORDS, <Word*>&fixed, <Word*>&free, needed)


cdef inline void store_pattern(
    Prover* prover, const Frame* frame, int index, Value beta, int effort
) noexcept nogil:
    cdef bint is_for_parent = frame.values[index] >= beta
    cdef bint mover = is_for_mover(frame, index, is_for_parent)
    cdef Claim claim = claim_of(mover, for_claimant(frame.values[index], is_for_parent))
    cdef int rows = pattern_words(&prover.game)
    cdef Pattern pattern = pattern_for_table(
        &prover.game, &frame.children, index, &frame.patterns[index]
    )
    check(-CLAIM_LIMIT <= frame.values[index] <= CLAIM_LIMIT, "a value is too large for a pattern")
    check(fits_child(prover, frame, index, mover, &pattern), "a pattern misses its own position")
    write_pattern(
        &prover.table, frame.buckets[index][mover], rows, <Word*>&pattern, claim, effort
    )
    cdef Lemma* lemma = new_lemma(&prover.lemma_log, effort)
    if lemma != NULL:
        lemma.group = child_group(&prover.game, &frame.children, index, prover.splits_groups)
        lemma.rows, lemma.claim = rows, claim
        memcpy(lemma.pattern, &pattern, rows * sizeof(uint64_t))


cdef inline bint fits_child(
    const Prover* prover, const Frame* frame, int index, bint mover, const Pattern* pattern
) noexcept nogil:
    cdef Pattern fixed, free
    cdef uint64_t misses = 0
    cdef int i
    describe_child(&prover.game, &frame.children, index, mover, &fixed, &free)
    for i in range(pattern_words(&prover.game)):
        misses |= ((<Word*>pattern)[i] ^ (<Word*>&fixed)[i]) & ~(<Word*>&free)[i]
    return misses == 0


cdef inline Value explain_node(
    const Prover* prover, const Frame* frame, Value beta, bint has_cutoff, Pattern* pattern
) noexcept nogil:
    """Make the pattern of a node whose test is over, and return the bound that it secures.

    A cutoff rests on one child. A failure rests on them all, and on the moves that were not listed.
    """
    if has_cutoff:
        return explain_child(prover, frame, frame.current, True, beta, pattern)
    cdef Pattern part
    cdef Value best = -VALUE_LIMIT
    cdef int index
    explain_unlisted_moves(&prover.game, &frame.children, pattern)
    for index in range(frame.children.count):
        best = max(best, explain_child(prover, frame, index, False, beta, &part))
        unite_patterns(pattern, &part)
    return best


cdef inline Value explain_child(
    const Prover* prover, const Frame* frame, int index, bint is_for_parent, Value beta,
    Pattern* pattern,
) noexcept nogil:
    cdef const Children* children = &frame.children
    cdef Value value
    if children.lower[index] >= beta or children.upper[index] < beta:
        value = explain_bound(
            &prover.game, children, index, is_for_mover(frame, index, is_for_parent),
            needed_by(is_for_parent, beta), pattern,
        )
        value = for_claimant(value, is_for_parent)
    else:
        value, pattern[0] = frame.values[index], frame.patterns[index]
    check((value >= beta) == is_for_parent, "a pattern secures too little")
    lift_pattern(&prover.game, children, index, is_for_parent, pattern)
    return value
