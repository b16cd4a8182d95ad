/* Preloaded into fewest, this makes the kernel seem to offer less than it does.
 *
 * KERNEL_ABI caps the version of Landlock, and KERNEL_LACKS lists what else is missing: `scope`, as on
 * kernels that claim ABI 6 without it; `namespaces`; and `rules`, for which sources lie on a file system
 * where rules have no effect. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <sched.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { CREATE_RULESET = 444, ADD_RULE = 445, ASK_VERSION = 1 };

static long (*real_syscall)(long, ...);
static int (*real_clone)(int (*)(void *), void *, int, void *, ...);

__attribute__((constructor)) static void find_the_real_calls(void) {
    real_syscall = dlsym(RTLD_NEXT, "syscall");
    real_clone = dlsym(RTLD_NEXT, "clone");
}

static int lacks(const char *feature) {
    return getenv("KERNEL_LACKS") && strstr(getenv("KERNEL_LACKS"), feature);
}

static int fail(int error) {
    errno = error;
    return -1;
}

/* A rule is a 64-bit set of rights, and then a descriptor. */
static int is_rule_for_a_source(const char *rule) {
    char link[32], path[4096] = "";
    snprintf(link, sizeof link, "/proc/self/fd/%d", *(const int *)(rule + 8));
    ssize_t length = readlink(link, path, sizeof path - 1);
    return length > 2 && !strcmp(path + length - 2, ".c") && !strstr(path, "specimen");
}

long syscall(long call, ...) {
    long words[6];
    va_list list;
    va_start(list, call);
    for (int i = 0; i < 6; i++) words[i] = va_arg(list, long);
    va_end(list);
    if (call == CREATE_RULESET && (int)words[2] == ASK_VERSION) return atoi(getenv("KERNEL_ABI"));
    /* A ruleset is three 64-bit sets: of rights to files, of rights to ports, and of scopes. */
    if (call == CREATE_RULESET && words[0] && lacks("scope") && ((uint64_t *)words[0])[2])
        return fail(E2BIG);
    if (call == ADD_RULE && lacks("rules") && is_rule_for_a_source((const char *)words[2])) return 0;
    return real_syscall(call, words[0], words[1], words[2], words[3], words[4], words[5]);
}

int clone(int (*task)(void *), void *stack, int flags, void *argument, ...) {
    if (flags & CLONE_NEWNS && lacks("namespaces")) return fail(EPERM);
    return real_clone(task, stack, flags, argument);
}
