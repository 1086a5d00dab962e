#include "buffer.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void die(const char *what) {
  fprintf(stderr, "%s: %s\n", what, strerror(errno));
  exit(1);
}

void *allocate(size_t size) {
  void *memory = calloc(1, size);
  if (!memory) die("cannot allocate");
  return memory;
}

void buffer_append(Buffer *buffer, const void *data, size_t size) {
  if (size == 0) return;
  if (buffer->size + size > buffer->capacity) {
    buffer->capacity = 2 * buffer->size + size;
    buffer->data = realloc(buffer->data, buffer->capacity);
    if (!buffer->data) die("cannot allocate");
  }
  memcpy(buffer->data + buffer->size, data, size);
  buffer->size += size;
}

void buffer_remove(Buffer *buffer, size_t from, size_t size) {
  if (size == 0) return;
  buffer->size -= size;
  memmove(buffer->data + from, buffer->data + from + size, buffer->size - from);
}

void buffer_free(Buffer *buffer) {
  free(buffer->data);
  *buffer = (Buffer){0};
}
