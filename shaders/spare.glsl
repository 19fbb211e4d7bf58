// Threads beyond the end of the work. On a GPU they leave at once. After any branch llvmpipe reads
// each uniform lane by lane, so there they stay, fetch what they like, and must write nothing.

bool is_spare = false;

#define LEAVE_IF(beyond)                                                                           \
    is_spare = SOFTWARE != 0 && (beyond);                                                          \
    if (SOFTWARE == 0 && (beyond))                                                                 \
    return
