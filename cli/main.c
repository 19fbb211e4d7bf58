#include "cli/base/interrupt.h"
#include "cli/command/manual/manual.h"

#include <errno.h>
#include <fcntl.h>
#include <libavutil/log.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

// setlocale is never called, so numbers read and print the same for everyone.
static void prepare_process(void)
{
    interrupt_heed();
    // A closed pipe and a file-size limit become write errors, which are reported like any other.
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    av_log_set_level(AV_LOG_QUIET);

    // Otherwise an output file could take a closed stream's number, and receive the messages.
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        if (fcntl(stream, F_GETFD) < 0)
            open("/dev/null", O_RDONLY);
}

static bool run(int count, const char *const *words, struct error *error)
{
    if (count == 0) {
        manual_overview(stderr);
        return error_set(error, STATUS_BAD_INPUT, "%s", "");
    }
    if (strcmp(words[0], "--version") == 0) {
        puts("motes " MOTES_VERSION);
        return true;
    }
    bool asks_help = strcmp(words[0], "--help") == 0 || strcmp(words[0], "-h") == 0;
    const struct command *command = command_find(asks_help ? "help" : words[0], error);
    if (!command)
        return false;

    struct arguments arguments;
    bool done = arguments_parse(&arguments, command, count - 1, words + 1, error);
    if (done && arguments.help)
        manual_help(stdout, command);
    else if (done)
        done = command->run(&arguments, error);
    arguments_free(&arguments);
    return done;
}

int main(int argc, char **argv)
{
    prepare_process();
    struct error error = {0};
    bool done = run(argc - 1, (const char *const *)argv + 1, &error);
    if ((fflush(stdout) != 0 || ferror(stdout)) && (done || error.status == STATUS_DIFFERENT))
        done =
            error_set(&error, STATUS_OUTPUT, "can't write to standard output: %s", strerror(errno));
    interrupt_deliver();
    if (done)
        return STATUS_DONE;
    if (*error.message)
        fprintf(stderr, "%s\n", error.message);
    return (int)error.status;
}
