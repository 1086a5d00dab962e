/* The wire format, shared with src/subjects/process/wire.ts: a message is a list of fields, each a 32-bit
   little-endian length and that many bytes, and is itself sent as one field. Numbers are decimal text. */

typedef struct {
  char *data;
  size_t size, capacity;
} Bytes;

static void die(const char *what) {
  fprintf(stderr, "%s: %s\n", what, strerror(errno));
  exit(1);
}

/* Makes room for `extra` more bytes and a terminating zero. */
static char *reserve(Bytes *bytes, size_t extra) {
  if (bytes->size + extra + 1 > bytes->capacity) {
    bytes->capacity = 2 * bytes->size + extra + 1;
    if (!(bytes->data = realloc(bytes->data, bytes->capacity))) die("cannot allocate");
  }
  return bytes->data + bytes->size;
}

static void append(Bytes *bytes, const void *data, size_t size) {
  memcpy(reserve(bytes, size), data, size);
  bytes->size += size;
}

static void release(Bytes *bytes) {
  free(bytes->data);
  *bytes = (Bytes){0};
}

static int write_all(int fd, const char *data, size_t size) {
  for (ssize_t written; size > 0; data += written, size -= written) {
    if ((written = write(fd, data, size)) < 0) return -1;
  }
  return 0;
}

static void put_field(Bytes *message, const void *data, size_t size) {
  uint32_t length = htole32(size);
  append(message, &length, 4);
  append(message, data, size);
}

static void put_text(Bytes *message, const char *text) { put_field(message, text, strlen(text)); }

static void put_number(Bytes *message, long number) {
  char text[24];
  put_field(message, text, sprintf(text, "%ld", number));
}

/* Sends a message and frees it. */
static void send_message(Bytes *message) {
  Bytes framed = {0};
  put_field(&framed, message->data, message->size);
  write_all(STDOUT_FILENO, framed.data, framed.size);
  release(&framed);
  release(message);
}

/* Reads the next field of a request. stdin is at its end only when the grader has gone. */
static Bytes take_field(void) {
  uint32_t length;
  if (fread(&length, 4, 1, stdin) != 1) exit(0);
  Bytes field = {0};
  length = le32toh(length);
  if (fread(reserve(&field, length), 1, length, stdin) != length) exit(0);
  field.data[field.size = length] = 0;
  return field;
}

static long take_number(void) {
  Bytes field = take_field();
  long number = atol(field.data);
  release(&field);
  return number;
}
