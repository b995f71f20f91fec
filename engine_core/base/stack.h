/* Where the calling thread's stack ends. stack.pxd declares these. */
#ifndef ZEROSUM_STACK_H
#define ZEROSUM_STACK_H

#include <pthread.h>
#include <stdint.h>
#ifdef __linux__
#include <sys/syscall.h>
#include <unistd.h>
#endif

#define zs_stack_pointer() ((int64_t)(intptr_t)__builtin_frame_address(0))

static inline void zs_find_stack(void **end, size_t *size) {
#if defined(__APPLE__)
    *size = pthread_get_stacksize_np(pthread_self());
    *end = (char *)pthread_get_stackaddr_np(pthread_self()) - *size;
#elif defined(__linux__)
    pthread_attr_t attributes;
#ifndef __GLIBC__
    /* musl reports only as much of the main thread's stack as has been used so far. */
    if (syscall(SYS_gettid) == getpid()) return;
#endif
    if (pthread_getattr_np(pthread_self(), &attributes) != 0) return;
    pthread_attr_getstack(&attributes, end, size);
    pthread_attr_destroy(&attributes);
#endif
}

static inline int64_t zs_stack_end(void) {
    static __thread void *end; /* kept, since glibc reads a file to find the main thread's */
    static __thread size_t size;
    if (end == NULL) zs_find_stack(&end, &size);
    /* A library of coroutines may have moved the thread to a stack of its own making. */
    return (size_t)(zs_stack_pointer() - (intptr_t)end) < size ? (intptr_t)end : 0;
}

#endif
