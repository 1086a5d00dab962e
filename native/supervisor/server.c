#include "server.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <time.h>
#include <unistd.h>

#include "allowance.h"
#include "start.h"

enum { ANSWER_MS = 10000 };

static struct {
  int socket;
  char *key;
  long long start_up_us;
  Allowance allowance;
  bool cannot_start;
} server = {.socket = -1};

static bool serves(const Job *job) { return spared_server && strcmp(job->server_key, server.key) == 0; }

/* Call only between jobs, as it ends every process. */
static void stop_server(void) {
  spared_server = 0;
  end_tree(&(Tree){0}, true);
  close(server.socket);
  server.socket = -1;
}

/* The pid that the server or its new child sends, or 0. */
static pid_t take_pid(void) {
  pid_t pid;
  bool has_answer = poll(&(struct pollfd){.fd = server.socket, .events = POLLIN}, 1, ANSWER_MS) == 1;
  return has_answer && read(server.socket, &pid, sizeof pid) == sizeof pid ? pid : 0;
}

bool wants_server(const Job *job, const Setup *setup) {
  return *job->server_key && setup->is_sandboxed && !server.cannot_start && !serves(job);
}

void start_server(const Job *job, const Setup *setup) {
  stop_server();
  int sockets[2], out[2], failure;
  if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, sockets) != 0 || pipe2(out, O_CLOEXEC) != 0)
    die("cannot make a pipe");
  /* An interpreter notes what kind of file each stream is, so they are of the same kinds as a job's. */
  int streams[] = {memory_file(), out[1], out[1], sockets[1]};
  Job own = *job;
  own.added_environment = job->server_environment;
  pid_t pid = start_job(&own, setup, streams, COUNT(streams), &failure);
  close(streams[0]);
  close(sockets[1]);
  server.socket = sockets[0];

  bool is_ready = take_pid() == pid;
  /* A fork would lack what start-up has printed, and any thread or process that it has started. */
  Survey found = survey();
  bool is_quiet = poll(&(struct pollfd){.fd = out[0], .events = POLLIN}, 1, 0) == 0 && found.total.tasks == 1;
  free(found.processes);
  close(out[0]);
  close(out[1]);
  clockid_t clock;
  struct timespec used;
  server.cannot_start = !is_ready || !is_quiet || clock_getcpuclockid(pid, &clock) || clock_gettime(clock, &used);
  if (server.cannot_start) return stop_server();
  server.start_up_us = used.tv_sec * 1000000LL + used.tv_nsec / 1000;
  read_allowance(pid, &server.allowance);
  free(server.key);
  server.key = strdup(job->server_key);
  spared_server = pid;
}

static bool send_request(const int streams[3]) {
  int fds[] = {streams[0], streams[1], streams[2], open(".", O_PATH | O_CLOEXEC)};
  _Alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof fds)];
  struct iovec byte = {"", 1};
  struct msghdr request = {.msg_iov = &byte, .msg_iovlen = 1, .msg_control = control, .msg_controllen = sizeof control};
  struct cmsghdr *rights = CMSG_FIRSTHDR(&request);
  *rights = (struct cmsghdr){.cmsg_len = CMSG_LEN(sizeof fds), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS};
  memcpy(CMSG_DATA(rights), fds, sizeof fds);
  bool is_sent = sendmsg(server.socket, &request, MSG_NOSIGNAL) == 1;
  close(fds[3]);
  return is_sent;
}

bool fork_from_server(const Job *job, const int streams[3], Tree *tree) {
  if (!serves(job)) return false;
  /* An earlier job may have stopped it. */
  kill(spared_server, SIGCONT);
  tree->leader = still_has(spared_server, &server.allowance) && send_request(streams) ? take_pid() : 0;
  /* The job is charged for the start-up that it was spared, so that a time limit means the same either way. */
  if (tree->leader) tree->cpu_us = server.start_up_us;
  else stop_server();
  return tree->leader != 0;
}
