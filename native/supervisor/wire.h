/* Messages to and from the grader, whose end is src/execution/process/wire.ts. A field is a 32-bit little-endian
   length and that many bytes, and a number is decimal text. A message's first field names its kind. Each message to
   the grader ends with the length 0xFFFFFFFF.

   Large fields go straight to and from files. The supervisor must stay small, because the kernel counts its peak
   memory as that of every process that it starts. */
#ifndef WIRE_H
#define WIRE_H

#include <stdbool.h>
#include <stddef.h>

enum { CHUNK_BYTES = 65536 };

/* Each `take` exits if the grader has gone. Texts and lists are the caller's to free; a list ends with NULL. */
char *take_text(void);
long long take_number(void);
char **take_list(void);
void free_list(char **list);
/* Adds a field to the end of a file, and returns its size, or -1 if it cannot be written. */
long long take_into_file(int fd);
/* Whether more has been read from the grader than taken, which `poll` cannot tell. */
bool has_untaken_bytes(void);

void put_field(const void *data, size_t size);
void put_text(const char *text);
void put_number(long long number);
void put_file(int fd, size_t size);
void end_message(void);

bool write_all(int fd, const char *data, size_t size);

#endif
