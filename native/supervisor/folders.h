/* Putting folders back as they were, so that no job sees what another did. Links are never followed. */
#ifndef FOLDERS_H
#define FOLDERS_H

#include <dirent.h>
#include <stdbool.h>

enum { DEEPEST_FOLDER = 64 };

/* `parent` is an open folder, or AT_FDCWD. */
DIR *open_folder(int parent, const char *name);
/* The next name other than "." and "..", or NULL. */
const char *next_name(DIR *folder);

/* These return whether they succeeded. `spared` may be NULL. */
bool remove_entry(int parent, const char *name);
bool empty_folder(const char *path, const char *spared, bool spares_mounts);
/* Makes `name` an exact copy of the open folder `original`. Files that are the same already are left alone. */
bool mirror_folder(int original, int parent, const char *name);

/* Links each entry of a folder into the current one, unless that has an entry of the same name. */
void link_entries(const char *path);

#endif
