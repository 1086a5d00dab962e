/* Tells whether a job is blocked on its stdin, from what the kernel says that each of its threads is doing. */
#ifndef WAITING_H
#define WAITING_H

typedef enum {
  NOT_WAITING,
  /* Every thread is asleep, and one of them in a system call that waits for stdin. */
  WAITING,
  /* Every thread is asleep, but this kernel does not say in which system call. */
  PERHAPS_WAITING,
} Waiting;

/* `input` is our own descriptor of the job's stdin, which must have been seen to be empty. */
Waiting find_waiting(int input);

#endif
