/* The baseline: runs PROGRAM once for each line of BOARDS, with no limits, no isolation and no checking. */
#define _GNU_SOURCE
#include <spawn.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

int main(int count, char **words) {
  if (count != 3) return 2;
  FILE *boards = fopen(words[2], "r");
  int input = memfd_create("input", 0), output = memfd_create("output", 0);
  char line[512], *arguments[] = {words[1], NULL}, *environment[] = {NULL};
  dup2(input, 0);
  dup2(output, 1);
  while (fgets(line, sizeof line, boards)) {
    pid_t child;
    int status;
    if (pwrite(0, line, strlen(line), 0) < 0 || lseek(0, 0, SEEK_SET) || lseek(1, 0, SEEK_SET)) return 1;
    if (posix_spawn(&child, words[1], NULL, NULL, arguments, environment)) return 1;
    if (waitpid(child, &status, 0) < 0 || status) return 1;
  }
  return 0;
}
