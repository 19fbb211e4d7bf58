// Tells of what is left out or doubtful, without stopping.
#pragma once

// Prints "Warning: " and one line on standard error, unless the same has been printed before. Any
// thread may call it.
void warn(const char *format, ...) __attribute__((format(printf, 1, 2)));

// How many there have been, repeats included.
unsigned warning_count(void);

// From now on the listener hears every warning, repeated or not, one at a time. NULL ends that.
void warning_listen(void (*listener)(void *user, const char *text), void *user);
