#include "cli/base/interrupt.h"

#include <signal.h>
#include <stdatomic.h>
#include <stddef.h>
#include <unistd.h>

enum { GRACE_SECONDS = 3 };

static atomic_int noted;

// The kernel drops a signal that the first process of a container has no handler for, so that
// process exits with the status that a shell would have reported.
static void die(int number)
{
    sigset_t only;
    sigemptyset(&only);
    sigaddset(&only, number);
    signal(number, SIG_DFL);
    pthread_sigmask(SIG_UNBLOCK, &only, NULL);
    raise(number);
    _exit(128 + number);
}

void interrupt_deliver(void)
{
    int number = noted;
    if (number)
        die(number);
}

static void give_up(int number)
{
    (void)number;
    interrupt_deliver();
}

static void note(int number)
{
    int none = 0;
    if (atomic_compare_exchange_strong(&noted, &none, number))
        alarm(GRACE_SECONDS);
    else
        interrupt_deliver();
}

static void handle_with(void (*handler)(int))
{
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
        // nohup, and a shell's background jobs, ask for a signal to be ignored.
        struct sigaction old;
        if (sigaction(numbers[i], NULL, &old) == 0 && old.sa_handler != SIG_IGN)
            sigaction(numbers[i],
                      &(struct sigaction){.sa_handler = handler, .sa_flags = SA_RESTART}, NULL);
    }
}

void interrupt_heed(void)
{
    if (getpid() == 1)
        handle_with(die);
}

void interrupt_defer(void)
{
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = give_up}, NULL);
    handle_with(note);
}

bool interrupt_check(struct error *error)
{
    return !noted || error_set(error, STATUS_OUTPUT, "%s", "");
}
