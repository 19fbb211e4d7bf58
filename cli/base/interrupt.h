// Stopping in good order on INT, TERM or HUP.
#pragma once

#include "gles/base/error.h"

// Call it first: it lets a signal end the program even as a container's first process.
void interrupt_heed(void);

// From now on a signal is only noted, so that unfinished files can be removed. If the program is
// still there a few seconds later, or at a second signal, it dies all the same.
void interrupt_defer(void);

// Fails, with an empty message, once a signal has been noted.
bool interrupt_check(struct error *error);

// Dies by the noted signal, if there is one. A container's first process can't, and exits with
// 128 plus its number.
void interrupt_deliver(void);
