/* The worker's stack, and how its overflow is told from any other bad address. */
#ifndef BE_WORKER_CRASH_H
#define BE_WORKER_CRASH_H

/* Enlarges the main thread's stack. From then on, SIGSEGV ends the process only if a thread ran out
 * of stack. Any other makes it exit with BE_EXIT_BAD_ADDRESS. */
void be_watch_stack(void);

#endif
