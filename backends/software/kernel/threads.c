// Shares tasks between the calling thread and a pool of helpers, on Python's portable locks.
//
// The caller never waits for a helper that has not begun. So all is still done, and no later, if threads
// cannot be started, are kept from running, or were lost in a fork.

#include <Python.h>

#include "kernel.h"

typedef struct {
    PyThread_type_lock wake, done; // each is held, but while it is a signal that nobody has taken
} Helper;

static struct {
    bool taken; // guarded by the GIL
    int size;
    Helper helpers[MAX_THREADS - 1];
    PyThread_type_lock counting;
    Task *task;
    void *context;
    int next, count;
} pool;

static void take_tasks(void) {
    for (;;) {
        PyThread_acquire_lock(pool.counting, WAIT_LOCK);
        int number = pool.next++;
        PyThread_release_lock(pool.counting);
        if (number >= pool.count)
            return;
        pool.task(pool.context, number);
    }
}

static void help(void *argument) {
    Helper *helper = argument;
    for (;;) {
        PyThread_acquire_lock(helper->wake, WAIT_LOCK);
        take_tasks();
        PyThread_release_lock(helper->done);
    }
}

static bool make_held(PyThread_type_lock *lock) {
    if (!*lock && (*lock = PyThread_allocate_lock()))
        PyThread_acquire_lock(*lock, WAIT_LOCK);
    return *lock != NULL;
}

static int start_helpers(int wanted) {
    if (!pool.counting && !(pool.counting = PyThread_allocate_lock()))
        return 0;
    for (; pool.size < wanted; pool.size++) {
        Helper *helper = &pool.helpers[pool.size];
        if (!make_held(&helper->wake) || !make_held(&helper->done) ||
            PyThread_start_new_thread(help, helper) == (unsigned long)-1)
            break;
    }
    return MIN(pool.size, wanted);
}

static void work_with(int helpers) {
    for (int at = 0; at < helpers; at++)
        PyThread_release_lock(pool.helpers[at].wake);
    take_tasks();
    for (int at = 0; at < helpers; at++)
        if (!PyThread_acquire_lock(pool.helpers[at].wake, NOWAIT_LOCK))
            PyThread_acquire_lock(pool.helpers[at].done, WAIT_LOCK);
}

void share_out(Task *task, void *context, int count, int threads) {
    int helpers = pool.taken ? 0 : start_helpers(MIN(threads, count) - 1);
    if (helpers) {
        pool.taken = true;
        pool.task = task, pool.context = context, pool.next = 0, pool.count = count;
    }
    PyThreadState *state = PyEval_SaveThread();
    if (helpers)
        work_with(helpers);
    else
        for (int number = 0; number < count; number++)
            task(context, number);
    PyEval_RestoreThread(state);
    if (helpers)
        pool.taken = false;
}
