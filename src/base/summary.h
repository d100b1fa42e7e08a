/* ANYBLAS_LOG's `summary`: the calls and seconds of a process, printed when it exits. */
#ifndef AB_BASE_SUMMARY_H
#define AB_BASE_SUMMARY_H

enum { AB_ROUTINE_NAME = 24 };

/* Has the summary printed even if no call follows. */
void ab_start_summary(void);

/* `backend` is a static string. */
void ab_add_to_summary(const char *routine, const char *backend, double seconds);

#endif
