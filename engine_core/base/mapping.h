/* Turns a fault in a mapped file into a result. mapping.pxd declares these. */
#ifndef ZEROSUM_MAPPING_H
#define ZEROSUM_MAPPING_H

#include <setjmp.h>
#include <signal.h>

static __thread sigjmp_buf *volatile zs_way_out; /* set while this thread reads a mapping */
static struct sigaction zs_earlier_action;

static void zs_on_fault(int number) {
    if (zs_way_out != NULL) siglongjmp(*zs_way_out, 1);
    sigaction(number, &zs_earlier_action, NULL);
    raise(number);
}

static void zs_catch_mapping_faults(void) {
    /* The handler is left by a jump, which would otherwise leave the signal blocked. */
    struct sigaction action = {.sa_handler = zs_on_fault, .sa_flags = SA_NODEFER};
    sigemptyset(&action.sa_mask);
    sigaction(SIGBUS, &action, &zs_earlier_action);
}

static int zs_read_mapped(void (*read)(void *), void *argument) {
    sigjmp_buf way_out;
    if (sigsetjmp(way_out, 0) != 0) {
        zs_way_out = NULL;
        return 0;
    }
    zs_way_out = &way_out;
    __atomic_signal_fence(__ATOMIC_SEQ_CST); /* no read may be moved out from between these */
    read(argument);
    __atomic_signal_fence(__ATOMIC_SEQ_CST);
    zs_way_out = NULL;
    return 1;
}

#endif
