/* The job's processes. The supervisor adopts orphans, so every one of them stays its descendant. */

typedef struct {
  long cpu_ms, memory_kib, tasks;
  int runnable;
} Usage;

typedef struct {
  pid_t pid, parent;
  int is_ours;
  Usage usage;
} Process;

static int read_process(pid_t pid, Process *process) {
  char text[1024], state;
  sprintf(text, "/proc/%d/stat", pid);
  int fd = open(text, O_RDONLY | O_CLOEXEC);
  if (fd < 0) return 0;
  ssize_t size = read(fd, text, sizeof text - 1);
  close(fd);
  text[size > 0 ? size : 0] = 0;
  const char *after_name = strrchr(text, ')');
  long ticks[4], threads, pages;
  if (!after_name || sscanf(after_name, ") %c %d %*s %*s %*s %*s %*s %*s %*s %*s %*s %ld %ld %ld %ld %*s %*s %ld %*s %*s %*s %ld",
                            &state, &process->parent, ticks, ticks + 1, ticks + 2, ticks + 3, &threads, &pages) != 8) {
    return 0;
  }
  process->pid = pid;
  process->is_ours = 0;
  process->usage = (Usage){(ticks[0] + ticks[1] + ticks[2] + ticks[3]) * 1000 / sysconf(_SC_CLK_TCK),
                           pages * (sysconf(_SC_PAGESIZE) / 1024), threads > 0 ? threads : 1, state == 'R' || state == 'D'};
  return 1;
}

/* Adds up what all descendants use now, and sends each of them `signal` unless that is 0. */
static Usage survey(int signal) {
  Bytes table = {0};
  DIR *proc = opendir("/proc");
  if (!proc) die("/proc");
  for (struct dirent *entry; (entry = readdir(proc));) {
    Process process;
    pid_t pid = atoi(entry->d_name);
    if (pid > 0 && read_process(pid, &process)) append(&table, &process, sizeof process);
  }
  closedir(proc);

  Process *all = (Process *)table.data;
  size_t count = table.size / sizeof *all, found = 1;
  pid_t *family = malloc((count + 1) * sizeof *family);
  family[0] = getpid();
  Usage total = {0};
  for (size_t next = 0; next < found; next++) {
    for (Process *each = all; each < all + count; each++) {
      if (each->is_ours || each->parent != family[next]) continue;
      each->is_ours = 1;
      family[found++] = each->pid;
      total.cpu_ms += each->usage.cpu_ms;
      total.memory_kib += each->usage.memory_kib;
      total.tasks += each->usage.tasks;
      total.runnable |= each->usage.runnable;
      if (signal) kill(each->pid, signal);
    }
  }
  free(family);
  release(&table);
  return total;
}

typedef struct {
  pid_t leader;
  int has_ended, status;
  /* Of the processes that have been reaped. */
  long cpu_us, peak_kib;
} Tree;

/* Reaps whatever has ended, and returns whether any process is left. */
static int reap(Tree *tree) {
  for (;;) {
    int status;
    struct rusage used;
    pid_t pid = wait4(-1, &status, WNOHANG | __WALL, &used);
    if (pid <= 0) return pid == 0;
    if (WIFSTOPPED(status)) continue;
    tree->cpu_us += (used.ru_utime.tv_sec + used.ru_stime.tv_sec) * 1000000L + used.ru_utime.tv_usec + used.ru_stime.tv_usec;
    if (used.ru_maxrss > tree->peak_kib) tree->peak_kib = used.ru_maxrss;
    if (pid == tree->leader && !tree->has_ended) tree->has_ended = 1, tree->status = status;
  }
}

/* Ends every process of the job, and returns how many there still were. */
static long end_tree(Tree *tree) {
  long most = 0;
  while (reap(tree)) {
    long tasks = survey(0).tasks;
    if (tasks > most) most = tasks;
    /* As process 1 of the sandbox, -1 means all of its other processes and nothing outside it. */
    kill(getpid() == 1 && is_sandboxed ? -1 : -tree->leader, SIGKILL);
    survey(SIGKILL);
    usleep(500);
  }
  return most;
}
