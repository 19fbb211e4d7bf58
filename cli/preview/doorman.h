// Gives each connection only so long to make its request, however slowly the bytes trickle in.
#pragma once

// Any thread may use it.
struct doorman;
struct guest;

// Beyond `most_guests`, the one that has been slowest to ask for anything makes way. NULL if there
// is no thread to be had.
struct doorman *doorman_create(unsigned most_guests);
void doorman_destroy(struct doorman *doorman);

// The socket must stay open until the guest has been seen out.
struct guest *doorman_admit(struct doorman *doorman, int socket);
void doorman_see_out(struct doorman *doorman, struct guest *guest);

// A whole request has come, with the token. Its answer may take longer.
void doorman_serve(struct doorman *doorman, struct guest *guest);
void doorman_await_next(struct doorman *doorman, struct guest *guest);
