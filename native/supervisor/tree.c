#include "tree.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

pid_t spared_server;

bool read_proc(char *text, size_t size, const char *path_format, ...) {
  char path[128];
  va_list arguments;
  va_start(arguments, path_format);
  vsnprintf(path, sizeof path, path_format, arguments);
  va_end(arguments);
  int fd = open(path, O_RDONLY | O_CLOEXEC);
  /* A job can lower our limit on open files, and must not then pass for having no processes. */
  if (fd < 0 && errno == EMFILE) die("/proc");
  if (fd < 0) return false;
  ssize_t got = read(fd, text, size - 1);
  close(fd);
  text[got > 0 ? got : 0] = 0;
  return got > 0;
}

void check_proc(void) {
  char text[32];
  if (read_proc(text, sizeof text, "/proc/self/stat") && atoi(text) == getpid()) return;
  errno = ESRCH;
  die("/proc is missing, or belongs to another namespace");
}

static bool read_process(pid_t pid, Process *process) {
  char text[1024];
  long long user, system, children_user, children_system, threads, pages;
  const char *after_name = read_proc(text, sizeof text, "/proc/%d/stat", pid) ? strrchr(text, ')') : NULL;
  if (!after_name) return false;
  int matched = sscanf(after_name,
                       ") %*c %d %d %*s %*s %*s %*s %*s %*s %*s %*s "
                       "%lld %lld %lld %lld %*s %*s %lld %*s %*s %*s %lld",
                       &process->parent, &process->group, &user, &system, &children_user, &children_system,
                       &threads, &pages);
  if (matched != 8) return false;
  process->pid = pid;
  process->usage = (Usage){
      .cpu_ms = (user + system + children_user + children_system) * 1000 / sysconf(_SC_CLK_TCK),
      .memory_kib = pages * (sysconf(_SC_PAGESIZE) / 1024),
      .tasks = threads > 0 ? threads : 1,
  };
  return true;
}

static Buffer read_other_processes(void) {
  Buffer table = {0};
  DIR *proc = opendir("/proc");
  if (!proc) die("/proc");
  for (struct dirent *entry; (entry = readdir(proc));) {
    Process process;
    pid_t pid = atoi(entry->d_name);
    bool is_ours = pid <= 1 || pid == getpid() || pid == spared_server;
    if (!is_ours && read_process(pid, &process)) buffer_append(&table, &process, sizeof process);
  }
  closedir(proc);
  return table;
}

/* Moves the children of `parent` up to join the descendants, which are at the front of the table. */
static void add_children(Survey *found, size_t table_size, pid_t parent) {
  for (size_t index = found->count; index < table_size; index++) {
    Process child = found->processes[index];
    if (child.parent != parent) continue;
    found->processes[index] = found->processes[found->count];
    found->processes[found->count++] = child;
    found->total.cpu_ms += child.usage.cpu_ms;
    found->total.memory_kib += child.usage.memory_kib;
    found->total.tasks += child.usage.tasks;
  }
}

Survey survey(void) {
  Buffer table = read_other_processes();
  size_t table_size = table.size / sizeof(Process);
  Survey found = {.processes = (Process *)table.data};
  add_children(&found, table_size, getpid());
  for (size_t next = 0; next < found.count; next++) add_children(&found, table_size, found.processes[next].pid);
  return found;
}

Buffer threads_of(const Survey *found) {
  Buffer threads = {0};
  for (size_t index = 0; index < found->count; index++) {
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/task", found->processes[index].pid);
    DIR *tasks = opendir(path);
    if (!tasks) continue;
    for (struct dirent *entry; (entry = readdir(tasks));) {
      Thread thread = {found->processes[index].pid, atoi(entry->d_name)};
      if (thread.id > 0) buffer_append(&threads, &thread, sizeof thread);
    }
    closedir(tasks);
  }
  return threads;
}

static long long microseconds(struct timeval time) { return time.tv_sec * 1000000LL + time.tv_usec; }

/* A job's processes all descend from children of ours, which stay in /proc until we reap them, so none can be missed. */
static bool has_job_processes(void) {
  Survey found = survey();
  free(found.processes);
  return found.count > 0;
}

bool reap(Tree *tree) {
  for (;;) {
    int status;
    struct rusage used;
    pid_t pid = wait4(-1, &status, WNOHANG | __WALL, &used);
    if (pid <= 0) return pid == 0 && (!spared_server || has_job_processes());
    if (WIFSTOPPED(status)) continue;
    if (pid == spared_server) {
      spared_server = 0;
      continue;
    }
    tree->cpu_us += microseconds(used.ru_utime) + microseconds(used.ru_stime);
    if (used.ru_maxrss > tree->peak_kib) tree->peak_kib = used.ru_maxrss;
    if (pid == tree->leader && !tree->has_ended) {
      tree->has_ended = true;
      tree->status = status;
    }
  }
}

void signal_descendants(int signal) {
  Survey found = survey();
  for (size_t index = 0; index < found.count; index++) kill(found.processes[index].pid, signal);
  free(found.processes);
}

long long end_tree(Tree *tree, bool is_sandboxed) {
  long long most_tasks = 0;
  while (reap(tree)) {
    Survey found = survey();
    if (found.total.tasks > most_tasks) most_tasks = found.total.tasks;
    /* For process 1 of the sandbox, -1 means all of its other processes and nothing outside it. */
    if (is_sandboxed && getpid() == 1) kill(-1, SIGKILL);
    if (spared_server && waitpid(spared_server, NULL, 0) > 0) spared_server = 0;
    for (size_t index = 0; index < found.count; index++) {
      const Process *process = &found.processes[index];
      /* Killing the group is atomic, however fast it forks. Its id could be reused once it has no member. */
      if (process->group == tree->leader) kill(-tree->leader, SIGKILL);
      kill(process->pid, SIGKILL);
    }
    free(found.processes);
    usleep(500);
  }
  return most_tasks;
}
