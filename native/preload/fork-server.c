/* Loaded into `python3 SCRIPT`, this stops Python where it first looks at the script, and forks it there for each job.
   A child goes on through Python's own main function, so it runs the script and shuts down as any Python does. The server
   never reads a student's file or a case's input. native/supervisor/server.c is the other end. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

/* A request holds a job's stdin, stdout, stderr and working folder. */
enum { SUPERVISOR_FD = 3, FOLDER = 3, REQUEST_FDS = 4 };

/* NULL in a child. Python makes the path absolute from 3.9 on. */
static const char *script;
static char absolute_script[PATH_MAX];

__attribute__((constructor)) static void note_script(int count, char **arguments) {
  char folder[PATH_MAX];
  unsetenv("LD_PRELOAD");
  if (count < 2 || !getcwd(folder, sizeof folder)) _exit(1);
  script = arguments[1];
  if (snprintf(absolute_script, PATH_MAX, "%s/%s", folder, script) >= PATH_MAX) _exit(1);
}

static void *python_function(const char *name) {
  void *function = dlsym(RTLD_DEFAULT, name);
  if (!function) _exit(1);
  return function;
}

static void say_pid(void) {
  pid_t pid = getpid();
  if (write(SUPERVISOR_FD, &pid, sizeof pid) != sizeof pid) _exit(1);
}

static void take_request(int fds[REQUEST_FDS]) {
  _Alignas(struct cmsghdr) char control[CMSG_SPACE(REQUEST_FDS * sizeof *fds)];
  struct iovec byte = {&(char){0}, 1};
  struct msghdr request = {.msg_iov = &byte, .msg_iovlen = 1, .msg_control = control, .msg_controllen = sizeof control};
  if (recvmsg(SUPERVISOR_FD, &request, 0) != 1 || request.msg_controllen != sizeof control) _exit(1);
  memcpy(fds, CMSG_DATA(CMSG_FIRSTHDR(&request)), REQUEST_FDS * sizeof *fds);
}

/* Forks through a process that exits at once, so that the supervisor adopts the child. Returns true in the child. */
static bool fork_orphan(void) {
  int status;
  pid_t between = vfork();
  if (between == 0) {
    pid_t child = fork();
    if (child != 0) _exit(child < 0);
    while (getppid() != 1) usleep(20);
    return true;
  }
  if (between < 0 || waitpid(between, &status, 0) != between || status != 0) _exit(1);
  return false;
}

/* Returns only in a child. Whenever the server exits, the supervisor starts the job in the plain way. */
static void serve(void) {
  int (*take_lock)(void) = python_function("PyGILState_Ensure");
  void (*release_lock)(int) = python_function("PyGILState_Release");
  void (*before_fork)(void) = python_function("PyOS_BeforeFork");
  void (*after_fork)(void) = python_function("PyOS_AfterFork_Child");
  /* A file that was left open at start-up would be shared by all the children. */
  if (fcntl(SUPERVISOR_FD + 1, F_GETFD) >= 0) _exit(1);
  /* Jobs run as the same user, and must not reach our memory or our socket. */
  prctl(PR_SET_DUMPABLE, 0);
  sigset_t all, usual;
  sigfillset(&all);
  sigprocmask(SIG_SETMASK, &all, &usual);
  int lock = take_lock(), fds[REQUEST_FDS];
  before_fork();
  say_pid();

  for (bool is_child = false; !is_child;) {
    take_request(fds);
    is_child = fork_orphan();
    if (is_child && fchdir(fds[FOLDER]) != 0) _exit(1);
    for (int at = 0; at < REQUEST_FDS; at++) {
      if (is_child && at != FOLDER) dup2(fds[at], at);
      close(fds[at]);
    }
  }

  setsid();
  say_pid();
  close(SUPERVISOR_FD);
  prctl(PR_SET_DUMPABLE, 1);
  sigprocmask(SIG_SETMASK, &usual, NULL);
  /* Among other things, this seeds `random` again if start-up has imported it. */
  after_fork();
  release_lock(lock);
}

static void serve_at(const char *path) {
  if (!script || (strcmp(path, script) != 0 && strcmp(path, absolute_script) != 0)) return;
  script = NULL;
  serve();
}

int stat64(const char *path, struct stat64 *status) {
  static int (*real)(const char *, struct stat64 *);
  if (!real) real = dlsym(RTLD_NEXT, "stat64");
  serve_at(path);
  return real(path, status);
}

/* The same, for a Python that was built with a glibc before 2.33. */
int __xstat64(int version, const char *path, struct stat64 *status) {
  static int (*real)(int, const char *, struct stat64 *);
  if (!real) real = dlsym(RTLD_NEXT, "__xstat64");
  serve_at(path);
  return real(version, path, status);
}
