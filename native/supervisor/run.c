#include "run.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "clock.h"
#include "partner.h"
#include "server.h"
#include "start.h"
#include "tree.h"
#include "wire.h"

enum { SURVEY_MS = 15, IDLE_GRACE_MS = 1000, SHELL_CODE_OF_SIGNALS = 128 };
/* A job whose wall time hardly passes is given up after this much real time. */
enum { STARVED_WALL_FACTOR = 10, STARVED_EXTRA_MS = 60000 };
enum { ON_STDOUT, ON_STDERR, ON_SIGNALS, ON_GRADER, ON_STDIN, POLLED_COUNT };

typedef struct {
  const Job *job;
  const Setup *setup;
  Tree tree;
  Output output;
  /* NULL for a job with a stored input. */
  Partner *partner;
  /* The limit that the job has passed, or "stopped". */
  const char *ending;
  /* Whether the job has had its warning signal, and is in the grace period. */
  bool is_in_grace;
  bool is_abandoned, has_processes;
  WallClock clock;
  long long cpu_limit_ms, wall_limit_ms, next_survey, peak_kib;
  /* How long the job must be quiet before we check whether it waits for input. */
  int quiet_ms;
} Watch;

static int signals;
static Watch *under_way;

/* A job must not outlive us, whatever makes us exit. */
static void end_job_under_way(void) {
  if (under_way) end_tree(&under_way->tree, under_way->setup->is_sandboxed);
}

void watch_signals(void) {
  static const int NUMBERS[] = {SIGCHLD, SIGPIPE, SIGTERM, SIGINT, SIGHUP};
  sigset_t handled;
  sigemptyset(&handled);
  for (size_t index = 0; index < COUNT(NUMBERS); index++) sigaddset(&handled, NUMBERS[index]);
  sigprocmask(SIG_BLOCK, &handled, NULL);
  signals = signalfd(-1, &handled, SFD_CLOEXEC | SFD_NONBLOCK);
  if (signals < 0) die("cannot watch signals");
  atexit(end_job_under_way);
}

static long long now_ms(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * 1000LL + now.tv_nsec / 1000000;
}

static const char *limit_passed(const Watch *watch, Usage usage, long long now) {
  const Job *job = watch->job;
  if (usage.tasks > job->tasks) return "processes";
  /* The margin lets an endless recursion reach the end of its stack, and so be reported as a stack overflow. */
  if (usage.memory_kib > job->memory_kib + job->memory_kib / 8) return "memory";
  if (usage.cpu_ms > watch->cpu_limit_ms) return "cpu";
  if (wall_ms_of(&watch->clock) >= watch->wall_limit_ms) return "wall";
  return now - watch->clock.started_ms > STARVED_WALL_FACTOR * job->wall_ms + STARVED_EXTRA_MS ? "starved" : NULL;
}

static void pass_limit(Watch *watch, const char *limit) {
  bool can_warn = watch->job->warning_signal && strcmp(limit, "memory") != 0 && strcmp(limit, "processes") != 0;
  watch->is_in_grace = can_warn && !watch->ending;
  if (!watch->ending) watch->ending = limit;
  if (!watch->is_in_grace) return;
  signal_descendants(watch->job->warning_signal);
  watch->cpu_limit_ms = watch->clock.cpu_ms + GRACE_MS;
  watch->wall_limit_ms = wall_ms_of(&watch->clock) + IDLE_GRACE_MS;
}

static void check_limits(Watch *watch) {
  long long now = now_ms();
  if (now < watch->next_survey) return;
  Survey found = survey();
  Usage usage = found.total;
  usage.cpu_ms += watch->tree.cpu_us / 1000;
  bool is_held = watch->partner && !watch->is_in_grace && is_partners_turn(watch->partner);
  advance_clock(&watch->clock, &found, usage.cpu_ms, is_held, now);
  free(found.processes);
  if (watch->is_in_grace && watch->clock.is_busy) watch->wall_limit_ms = wall_ms_of(&watch->clock) + IDLE_GRACE_MS;
  if (usage.memory_kib > watch->peak_kib) watch->peak_kib = usage.memory_kib;
  const char *limit = limit_passed(watch, usage, now);
  if (limit) pass_limit(watch, limit);
  /* On a machine with thousands of processes a survey is slow, so it is made less often. */
  watch->next_survey = now + SURVEY_MS + 4 * (now_ms() - now);
}

static void take_signal(Watch *watch) {
  struct signalfd_siginfo received;
  if (read(signals, &received, sizeof received) <= 0) return;
  /* In the sandbox, only the job could have sent the signal, so it is ignored. */
  if (received.ssi_signo != SIGCHLD && !watch->setup->is_sandboxed) watch->is_abandoned = true;
  watch->has_processes = reap(&watch->tree);
}

static void serve_partner(Watch *watch, bool has_message, bool was_quiet) {
  if (has_message && !take_partner_message(watch->partner) && !watch->ending) watch->ending = "stopped";
  feed_input(watch->partner);
  if (was_quiet) tell_if_waiting(watch->partner, &watch->output);
  watch->quiet_ms = !was_quiet ? 1 : watch->quiet_ms < SURVEY_MS ? 2 * watch->quiet_ms : SURVEY_MS;
}

static int poll_timeout(const Watch *watch) {
  long long timeout = watch->next_survey - now_ms();
  if (timeout < 0 || has_untaken_bytes()) return 0;
  return watch->partner && needs_looking_at(watch->partner) && watch->quiet_ms < timeout ? watch->quiet_ms : timeout;
}

static bool is_over(const Watch *watch) {
  /* The warning signal kills a shell at once, so wait for its children, which may still be printing a trace. */
  return watch->is_abandoned || (watch->is_in_grace ? !watch->has_processes : watch->tree.has_ended || watch->ending);
}

static void handle_events(Watch *watch) {
  Partner *partner = watch->partner;
  struct pollfd polled[POLLED_COUNT] = {
      [ON_STDOUT] = {.fd = watch->output.out, .events = POLLIN},
      [ON_STDERR] = {.fd = watch->output.err, .events = POLLIN},
      [ON_SIGNALS] = {.fd = signals, .events = POLLIN},
      [ON_GRADER] = {.fd = STDIN_FILENO, .events = POLLIN},
      [ON_STDIN] = {.fd = partner && has_input_to_feed(partner) ? partner->to_job : -1, .events = POLLOUT},
  };
  bool was_quiet = poll(polled, POLLED_COUNT, poll_timeout(watch)) == 0;
  bool has_message = polled[ON_GRADER].revents || has_untaken_bytes();
  if (polled[ON_STDOUT].revents) read_stdout(&watch->output);
  if (polled[ON_STDERR].revents) read_stderr(&watch->output);
  if (polled[ON_SIGNALS].revents) take_signal(watch);
  /* Without a partner the grader sends nothing during a job, so a readable stdin means that it has exited. */
  if (!partner) watch->is_abandoned |= has_message;
  else serve_partner(watch, has_message && !is_over(watch), was_quiet && !has_message);
  if (is_over_limit(&watch->output) && !watch->ending) pass_limit(watch, "output");
}

static bool had_bad_access(int status) {
  return WIFSIGNALED(status) ? WTERMSIG(status) == SIGSEGV : WEXITSTATUS(status) == SHELL_CODE_OF_SIGNALS + SIGSEGV;
}

/* What a job used is known exactly only once it has ended. */
static const char *final_ending(const Watch *watch, long long tasks_left, int failure) {
  const Job *job = watch->job;
  const Tree *tree = &watch->tree;
  bool is_over_memory = watch->peak_kib > job->memory_kib || tree->peak_kib > job->memory_kib;
  bool is_out_of_time = watch->ending && (strcmp(watch->ending, "cpu") == 0 || strcmp(watch->ending, "wall") == 0);
  if (watch->ending) return is_out_of_time && is_over_memory && !job->warning_signal ? "memory" : watch->ending;
  if (is_over_limit(&watch->output)) return "output";
  if (tasks_left > job->tasks) return "processes";
  if (is_over_memory && !had_bad_access(tree->status)) return "memory";
  if (tree->cpu_us / 1000 > job->cpu_ms) return "cpu";
  return failure ? "not-started" : WIFSIGNALED(tree->status) ? "signal" : "exit";
}

/* Returns the error number if the command cannot be started. */
static int connect_and_start(Watch *watch) {
  const Partner *partner = watch->partner;
  int out[2] = {partner ? partner->from_job : -1, partner ? partner->job_out : -1}, err[2], failure = 0;
  if ((!partner && pipe2(out, O_CLOEXEC) != 0) || pipe2(err, O_CLOEXEC) != 0) die("cannot make a pipe");
  /* A terminal shows stderr too, which is where Python's input() puts its prompt. */
  int job_err = watch->job->connection == PARTNER_BY_TERMINAL ? out[1] : err[1];
  /* A stored input is a file and not a pipe, so that a program may leave it unread. */
  int streams[] = {partner ? partner->job_in : watch->job->input, out[1], job_err};
  watch->output = open_output(watch->job, out[0], err[0]);
  if (!fork_from_server(watch->job, streams, &watch->tree))
    watch->tree.leader = start_job(watch->job, watch->setup, streams, COUNT(streams), &failure);
  close(out[1]);
  close(err[1]);
  return failure;
}

Run run_job(const Job *job, const Setup *setup) {
  Watch watch = {.job = job, .setup = setup, .has_processes = true, .cpu_limit_ms = job->cpu_ms, .quiet_ms = 1};
  Partner partner;
  if (job->connection != STORED_INPUT) {
    partner = open_partner(job);
    watch.partner = &partner;
  }
  int failure = connect_and_start(&watch);
  watch.clock = start_clock(now_ms());
  watch.wall_limit_ms = job->wall_ms;
  watch.next_survey = now_ms() + SURVEY_MS;

  under_way = &watch;
  while (!is_over(&watch)) {
    handle_events(&watch);
    if (!is_over(&watch)) check_limits(&watch);
  }
  long long tasks_left = end_tree(&watch.tree, setup->is_sandboxed);
  under_way = NULL;
  drain_output(&watch.output);
  if (watch.partner) close_partner(watch.partner);

  int status = watch.tree.status;
  return (Run){
      .ending = watch.is_abandoned ? NULL : final_ending(&watch, tasks_left, failure),
      .code = failure ? failure : WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status),
      .was_busy = watch.clock.computing_ms > watch.clock.asleep_ms,
      .cpu_us = watch.tree.cpu_us,
      .peak_kib = watch.peak_kib > watch.tree.peak_kib ? watch.peak_kib : watch.tree.peak_kib,
      .output = watch.output,
  };
}
