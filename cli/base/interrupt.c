#include "cli/base/interrupt.h"

#include <signal.h>
#include <stdatomic.h>
#include <stddef.h>
#include <unistd.h>

enum { GRACE_SECONDS = 3 };

static atomic_int noted;

void interrupt_deliver(void)
{
    int number = noted;
    if (number) {
        signal(number, SIG_DFL);
        kill(getpid(), number);
    }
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

void interrupt_defer(void)
{
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP};
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = give_up}, NULL);
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
        // nohup, and a shell's background jobs, ask for a signal to be ignored.
        struct sigaction old;
        if (sigaction(numbers[i], NULL, &old) == 0 && old.sa_handler != SIG_IGN)
            sigaction(numbers[i], &(struct sigaction){.sa_handler = note, .sa_flags = SA_RESTART},
                      NULL);
    }
}

bool interrupt_check(struct error *error)
{
    return !noted || error_set(error, STATUS_OUTPUT, "%s", "");
}
