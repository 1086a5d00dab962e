#include "wire.h"

#include <endian.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "buffer.h"

static char received[CHUNK_BYTES];
static size_t received_size, taken_size;

bool write_all(int fd, const char *data, size_t size) {
  while (size > 0) {
    ssize_t written = write(fd, data, size);
    if (written < 0) return false;
    data += written;
    size -= written;
  }
  return true;
}

bool has_untaken_bytes(void) { return taken_size < received_size; }

/* Points `piece` at up to `most` of the next bytes, and returns how many there are. */
static size_t take_piece(const char **piece, size_t most) {
  if (!has_untaken_bytes()) {
    ssize_t got = read(STDIN_FILENO, received, sizeof received);
    if (got <= 0) exit(0);
    received_size = got;
    taken_size = 0;
  }
  size_t size = received_size - taken_size < most ? received_size - taken_size : most;
  *piece = received + taken_size;
  taken_size += size;
  return size;
}

static void take_bytes(void *into, size_t size) {
  for (size_t done = 0; done < size;) {
    const char *piece;
    size_t got = take_piece(&piece, size - done);
    memcpy((char *)into + done, piece, got);
    done += got;
  }
}

static size_t take_length(void) {
  uint32_t length;
  take_bytes(&length, sizeof length);
  return le32toh(length);
}

char *take_text(void) {
  size_t length = take_length();
  char *text = allocate(length + 1);
  take_bytes(text, length);
  return text;
}

long long take_number(void) {
  char *text = take_text();
  long long number = atoll(text);
  free(text);
  return number;
}

char **take_list(void) {
  size_t count = take_number();
  char **list = allocate((count + 1) * sizeof *list);
  for (size_t index = 0; index < count; index++) list[index] = take_text();
  return list;
}

void free_list(char **list) {
  for (char **item = list; *item; item++) free(*item);
  free(list);
}

long long take_into_file(int fd) {
  size_t length = take_length();
  for (size_t done = 0; done < length;) {
    const char *piece;
    size_t got = take_piece(&piece, length - done);
    if (!write_all(fd, piece, got)) return -1;
    done += got;
  }
  return length;
}

static void put_length(uint32_t length) {
  length = htole32(length);
  fwrite(&length, sizeof length, 1, stdout);
}

void put_field(const void *data, size_t size) {
  put_length(size);
  if (size > 0) fwrite(data, 1, size, stdout);
}

void put_text(const char *text) { put_field(text, strlen(text)); }

void put_number(long long number) {
  char text[24];
  put_field(text, snprintf(text, sizeof text, "%lld", number));
}

void put_file(int fd, size_t size) {
  static char chunk[CHUNK_BYTES];
  put_length(size);
  for (size_t done = 0; done < size;) {
    ssize_t got = pread(fd, chunk, size - done < sizeof chunk ? size - done : sizeof chunk, done);
    if (got <= 0) die("cannot read what a program wrote");
    fwrite(chunk, 1, got, stdout);
    done += got;
  }
}

void end_message(void) {
  put_length(UINT32_MAX);
  fflush(stdout);
}
