/* Loaded into every process of a seeded run, so that random numbers and clocks depend on GRADE_SEED alone.

   The clock starts at a moment chosen by the seed, and moves a microsecond at each reading and by each sleep. So it
   repeats, and yet a loop that waits for the next second still ends. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/types.h>
#include <time.h>

#define REAL(name) ((__typeof__(&name))dlsym(RTLD_NEXT, #name))
#define SECOND INT64_C(1000000000)
#define TICK 1000
/* How many of a thread's readings move only its own clock. */
#define PRIVATE_READINGS 16

/* Declared here, as the C library's own prototypes differ from version to version. */
int gettimeofday(struct timeval *now, void *zone);
ssize_t getrandom(void *buffer, size_t size, unsigned flags);
int getentropy(void *buffer, size_t size);
int usleep(useconds_t microseconds);
unsigned sleep(unsigned seconds);
pid_t getpid(void);

static uint64_t seed, draws;
static int64_t elapsed;
static int is_ready, is_students, has_read_pid;

/* SplitMix64's finaliser: near seeds give unrelated numbers. */
static uint64_t mix(uint64_t value) {
  value = (value ^ (value >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
  value = (value ^ (value >> 27)) * UINT64_C(0x94d049bb133111eb);
  return value ^ (value >> 31);
}

static uint64_t draw(void) {
  return mix(seed + __atomic_add_fetch(&draws, UINT64_C(0x9e3779b97f4a7c15), __ATOMIC_RELAXED));
}

/* Shells and interpreters need the real clock for their own timers. They are started by a bare name, or from outside
   the job's home. Another library's constructor may ask before ours has run. */
static int is_active(void) {
  if (is_ready) return is_students;
  const char *name = program_invocation_name, *home = getenv("HOME"), *given = getenv("GRADE_SEED");
  if (!given) return 0;
  seed = mix((uint64_t)strtoll(given, NULL, 10) + 1);
  int is_at_home = home && !strncmp(name, home, strlen(home)) && !strncmp(name + strlen(home), "/work/", 6);
  is_students = name[0] == '/' ? is_at_home : strchr(name, '/') != NULL;
  is_ready = 1;
  return is_students;
}

__attribute__((constructor)) static void seed_unseeded_generators(void) {
  if (!is_active()) return;
  REAL(srand)((unsigned)seed);
  srand48((long)seed);
}

/* Both starts lie in the past, so that a wait until a deadline that was read from them cannot last for years. */
static int64_t nanoseconds(int is_calendar) {
  int64_t start = (int64_t)(seed % SECOND);
  if (is_calendar) start += (SECOND + (int64_t)(mix(seed) % (SECOND / 2))) * SECOND;
  /* The JVM's own threads read the clock as they start, in a race with the program, which must not see that. */
  static __thread int64_t own_readings;
  int64_t step = own_readings < PRIVATE_READINGS ? (own_readings++, 0) : TICK;
  return start + own_readings * TICK + __atomic_add_fetch(&elapsed, step, __ATOMIC_RELAXED);
}

static int is_calendar(clockid_t clock) { return clock == CLOCK_REALTIME || clock == CLOCK_REALTIME_COARSE; }

int clock_gettime(clockid_t clock, struct timespec *now) {
  static __typeof__(&clock_gettime) real;
  if (!real) real = REAL(clock_gettime);
  if (!is_active()) return real(clock, now);
  int64_t time = nanoseconds(is_calendar(clock));
  *now = (struct timespec){time / SECOND, time % SECOND};
  return 0;
}

int gettimeofday(struct timeval *now, void *zone) {
  struct timespec time;
  (void)zone;
  clock_gettime(CLOCK_REALTIME, &time);
  if (now) *now = (struct timeval){time.tv_sec, time.tv_nsec / 1000};
  return 0;
}

time_t time(time_t *copy) {
  struct timespec now;
  clock_gettime(CLOCK_REALTIME, &now);
  return copy ? (*copy = now.tv_sec) : now.tv_sec;
}

clock_t clock(void) { return is_active() ? nanoseconds(0) / (SECOND / CLOCKS_PER_SEC) : REAL(clock)(); }

int clock_nanosleep(clockid_t clock, int flags, const struct timespec *asked, struct timespec *left) {
  if (!is_active()) return REAL(clock_nanosleep)(clock, flags, asked, left);
  int64_t length = asked->tv_sec * SECOND + asked->tv_nsec;
  if (flags & TIMER_ABSTIME) length -= nanoseconds(is_calendar(clock));
  if (length <= 0) return 0;
  __atomic_add_fetch(&elapsed, length, __ATOMIC_RELAXED);
  return REAL(clock_nanosleep)(CLOCK_MONOTONIC, 0, &(struct timespec){length / SECOND, length % SECOND}, left);
}

int nanosleep(const struct timespec *asked, struct timespec *left) {
  int failure = clock_nanosleep(CLOCK_REALTIME, 0, asked, left);
  if (failure) errno = failure;
  return failure ? -1 : 0;
}

int usleep(useconds_t microseconds) {
  return nanosleep(&(struct timespec){microseconds / 1000000, microseconds % 1000000 * 1000}, NULL);
}

unsigned sleep(unsigned seconds) {
  struct timespec left = {0, 0};
  return nanosleep(&(struct timespec){seconds, 0}, &left) ? left.tv_sec : 0;
}

/* A process's id cannot be faked safely, so a seed that may have been made from it is replaced. */
pid_t getpid(void) {
  has_read_pid = 1;
  return REAL(getpid)();
}

void srand(unsigned given) { REAL(srand)(is_active() && has_read_pid ? (unsigned)draw() : given); }

void srandom(unsigned given) { srand(given); }

ssize_t getrandom(void *buffer, size_t size, unsigned flags) {
  if (!is_active()) return REAL(getrandom)(buffer, size, flags);
  for (size_t index = 0; index < size; index++) ((unsigned char *)buffer)[index] = (unsigned char)draw();
  return size;
}

int getentropy(void *buffer, size_t size) { return getrandom(buffer, size, 0) < 0 ? -1 : 0; }

/* std::random_device, in libstdc++ and in libc++. */
unsigned _ZNSt13random_device9_M_getvalEv(void *device) {
  if (!is_active()) return REAL(_ZNSt13random_device9_M_getvalEv)(device);
  return (unsigned)draw();
}

unsigned _ZNSt3__113random_deviceclEv(void *device) {
  if (!is_active()) return REAL(_ZNSt3__113random_deviceclEv)(device);
  return (unsigned)draw();
}

/* Java's System.nanoTime, which seeds every Random, and System.currentTimeMillis. The JVM keeps its real clock. */
int64_t JVM_NanoTime(void *environment, void *ignored) {
  (void)environment, (void)ignored, is_active();
  return nanoseconds(0);
}

int64_t JVM_CurrentTimeMillis(void *environment, void *ignored) {
  (void)environment, (void)ignored, is_active();
  return nanoseconds(1) / 1000000;
}
