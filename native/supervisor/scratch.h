/* The scratch folder: filled before a job, read after a build, and emptied so that no case sees another's files. */

enum { DEEPEST_FOLDER = 64 };

static int is_dot(const char *name) { return !strcmp(name, ".") || !strcmp(name, ".."); }

static DIR *open_folder(int parent, const char *name) {
  int fd = openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
  return fd < 0 ? NULL : fdopendir(fd);
}

/* Returns whether the folder is empty now. */
static int empty_folder(int parent, const char *name, int depth) {
  if (depth > 0) fchmodat(parent, name, 0700, 0);
  DIR *folder = depth < DEEPEST_FOLDER ? open_folder(parent, name) : NULL;
  if (!folder) return 0;
  int emptied = 1, fd = dirfd(folder);
  for (struct dirent *entry; (entry = readdir(folder));) {
    const char *child = entry->d_name;
    if (is_dot(child) || unlinkat(fd, child, 0) == 0) continue;
    if (errno != EISDIR || !empty_folder(fd, child, depth + 1) || unlinkat(fd, child, AT_REMOVEDIR) != 0) emptied = 0;
  }
  closedir(folder);
  return emptied;
}

static int write_file(char *path, int executable, Bytes content) {
  for (char *slash = path; (slash = strchr(slash + 1, '/'));) {
    *slash = 0;
    mkdir(path, 0755);
    *slash = '/';
  }
  int fd = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, executable ? 0755 : 0644);
  if (fd < 0) return -1;
  return write_all(fd, content.data, content.size) | close(fd);
}

/* Links each entry of a shared, read-only folder into the working folder, unless the job has a file of that name. */
static void link_entries(const char *shared) {
  DIR *folder = opendir(shared);
  if (!folder) die(shared);
  for (struct dirent *entry; (entry = readdir(folder));) {
    char target[PATH_MAX];
    snprintf(target, sizeof target, "%s/%s", shared, entry->d_name);
    if (!is_dot(entry->d_name) && symlink(target, entry->d_name) != 0 && errno != EEXIST) die(target);
  }
  closedir(folder);
}

/* Adds each regular file's path, executable flag and content to a message. Links are never followed.
   `budget` counts down, since sparse files and hard links can hold more than the scratch folder does. */
static void collect_files(Bytes *message, int parent, const char *name, const char *prefix, int depth, long *budget) {
  DIR *folder = depth < DEEPEST_FOLDER ? open_folder(parent, name) : NULL;
  if (!folder) return;
  for (struct dirent *entry; *budget >= 0 && (entry = readdir(folder));) {
    struct stat status;
    char path[PATH_MAX];
    if (is_dot(entry->d_name) || fstatat(dirfd(folder), entry->d_name, &status, AT_SYMLINK_NOFOLLOW) != 0) continue;
    snprintf(path, sizeof path, "%s%s%s", prefix, entry->d_name, S_ISDIR(status.st_mode) ? "/" : "");
    if (S_ISDIR(status.st_mode)) collect_files(message, dirfd(folder), entry->d_name, path, depth + 1, budget);
    if (!S_ISREG(status.st_mode) || (*budget -= status.st_size + sizeof path) < 0) continue;
    int fd = openat(dirfd(folder), entry->d_name, O_RDONLY | O_CLOEXEC);
    if (fd < 0) continue;
    Bytes content = {0};
    for (ssize_t got; (got = read(fd, reserve(&content, 1 << 20), 1 << 20)) > 0;) content.size += got;
    close(fd);
    put_text(message, path);
    put_number(message, (status.st_mode & S_IXUSR) != 0);
    put_field(message, content.data, content.size);
    release(&content);
  }
  closedir(folder);
}
