/* countercheck: checks, derives and evaluates counter definitions for AMD's GPU profiler.
 *
 * Errors. A function that does work returns a status, and sets its result to NULL on failure. A
 * null argument gives COUNTERCHECK_INVALID_ARGUMENT unless it is called optional. An accessor that
 * is given NULL or an index out of range returns NULL or 0. No function prints, exits, aborts,
 * throws, reads the environment or installs a signal handler, and each works on a 128 KiB stack.
 *
 * Ownership. Free each handle with its own `_free` function, which takes NULL too. Handles do not
 * depend on each other, so any order is right. Input is copied. What an accessor returns belongs to
 * the handle that it came from, and lives as long; text is NUL-terminated.
 *
 * Threads. A function may run on many threads at once for the handles that it takes as `const`. A
 * handle that it takes without `const` must be in no other call at that time.
 */
#ifndef COUNTERCHECK_COUNTERCHECK_H
#define COUNTERCHECK_COUNTERCHECK_H

#include <stddef.h>
#include <stdint.h>

/* In C++ too, an enumeration may then hold a value that a later or wrong caller passes. */
#ifdef __cplusplus
#define COUNTERCHECK_ENUM_BASE : unsigned int
extern "C" {
#else
#define COUNTERCHECK_ENUM_BASE
#endif

#if defined(__GNUC__)
#pragma GCC visibility push(default)
#endif

/* The version of this header. */
#define COUNTERCHECK_VERSION_MAJOR 0
#define COUNTERCHECK_VERSION_MINOR 3
#define COUNTERCHECK_VERSION_PATCH 0

/* The version of the library that is loaded, such as "0.3.0". Static text; any thread. */
const char* countercheck_version(void);

/* ---- Statuses ---- */

typedef enum countercheck_status COUNTERCHECK_ENUM_BASE {
  COUNTERCHECK_OK = 0,
  COUNTERCHECK_INVALID_ARGUMENT = 1, /* A null pointer, a wrong size, or an unknown enumerator. */
  COUNTERCHECK_BAD_TARGET = 2,       /* The release, table or GPU is unknown, or too vague. */
  COUNTERCHECK_HAS_ERRORS = 3,       /* The definitions or the formula have errors. */
  COUNTERCHECK_NOT_FOUND = 4,        /* No such counter, dimension, index or device. */
  COUNTERCHECK_MALFORMED = 5,        /* An event name breaks the grammar. */
  COUNTERCHECK_OUT_OF_MEMORY = 6,
  COUNTERCHECK_INTERNAL_ERROR = 7,
  COUNTERCHECK_BAD_INPUT = 8, /* A file cannot be read, or the request does not fit it. */
  COUNTERCHECK_STOPPED = 9    /* The caller's `should_stop` asked for it. */
} countercheck_status;

/* A few words for a status. Static text; any thread. */
const char* countercheck_status_text(countercheck_status status);

/* PAPI's code for a status: PAPI_OK, PAPI_ENOEVNT (-7) for both NOT_FOUND and MALFORMED,
 * PAPI_ENOMEM (-2), or else PAPI_EINVAL (-1). Any thread. */
int countercheck_status_to_papi(countercheck_status status);

/* Why a call failed. Every `error` parameter is optional. If it is given, it is set to NULL on
 * success; on failure the caller owns the handle, which is NULL only if memory ran out. */
typedef struct countercheck_error countercheck_error;

/* The reason, and what to do instead. Owned by `error`; any thread. */
const char* countercheck_error_message(const countercheck_error* error);
void countercheck_error_free(countercheck_error* error);

/* Why this thread's last call that failed did so, also for a call that takes no `error`. It may be
 * cut short, and is valid until the next failure on this thread. */
const char* countercheck_last_error(void);

/* ---- The target ---- */

/* The settings of a context. The setters copy their text; one thread at a time. */
typedef struct countercheck_options countercheck_options;

typedef enum countercheck_option COUNTERCHECK_ENUM_BASE {
  COUNTERCHECK_OPTION_ARCHITECTURE = 0, /* As --arch: "gfx942", or several with commas. */
  COUNTERCHECK_OPTION_GPU = 1,          /* As --gpu: "MI300X", "MI300X:CPX", "local" or a path. */
  COUNTERCHECK_OPTION_ROCM = 2,         /* As --rocm: "7.0". The default is "latest". */
  COUNTERCHECK_OPTION_TABLE = 3,        /* As --table: a counter table or a ROCm root. */
  /* The root of the ROCm in use, and the value of ROCPROFILER_METRICS_PATH. They count only without
   * ROCM and TABLE. Unlike TABLE, an unusable one logs a warning and gives a built-in table. */
  COUNTERCHECK_OPTION_INSTALLED_ROOT = 4,
  COUNTERCHECK_OPTION_METRICS_PATH = 5,
  COUNTERCHECK_OPTION_DEVICES =
      6, /* As --devices: how many GPUs `device=` may name, such as "4". */
  /* As --config, or "nearest" for the .countercheck.yaml that the program would take. By default,
   * none is used. */
  COUNTERCHECK_OPTION_CONFIGURATION = 7
} countercheck_option;

typedef enum countercheck_log_level COUNTERCHECK_ENUM_BASE {
  COUNTERCHECK_LOG_TRACE = 0,
  COUNTERCHECK_LOG_DEBUG = 1,
  COUNTERCHECK_LOG_INFO = 2,
  COUNTERCHECK_LOG_WARN = 3,
  COUNTERCHECK_LOG_ERROR = 4,
  COUNTERCHECK_LOG_CRITICAL = 5,
  COUNTERCHECK_LOG_OFF = 6
} countercheck_log_level;

/* Runs on the thread of the call that logs, so perhaps on several at once. `message` is valid only
 * during the call. */
typedef void (*countercheck_log_callback)(countercheck_log_level level, const char* message,
                                          void* user_data);

countercheck_status countercheck_options_new(countercheck_options** options);
void countercheck_options_free(countercheck_options* options);

/* An empty value unsets the option. Values are judged by countercheck_context_new. GPU and ROCM
 * take several with commas: a check or a plan covers every combination, and other calls take the
 * last. */
countercheck_status countercheck_options_set(countercheck_options* options,
                                             countercheck_option option, const char* value);

typedef enum countercheck_severity COUNTERCHECK_ENUM_BASE {
  COUNTERCHECK_SEVERITY_OFF = 0, /* No diagnostic has it. */
  COUNTERCHECK_SEVERITY_NOTE = 1,
  COUNTERCHECK_SEVERITY_WARNING = 2,
  COUNTERCHECK_SEVERITY_ERROR = 3
} countercheck_severity;

/* Gives a rule another severity. NOT_FOUND if there is no such rule. */
countercheck_status countercheck_options_set_severity(countercheck_options* options,
                                                      const char* rule,
                                                      countercheck_severity severity);

/* As -E: adds a file of counters or metrics. */
countercheck_status countercheck_options_add_definitions(countercheck_options* options,
                                                         const char* path);

/* Looks for an installed ROCm as the program does, in place of INSTALLED_ROOT and METRICS_PATH.
 * `environment` is like `environ`: "NAME=value" texts, and then NULL. */
countercheck_status countercheck_options_detect_rocm(countercheck_options* options,
                                                     const char* const* environment);

/* Describes the GPU by the fields of a rocprofiler_agent_t, in place of OPTION_GPU. It needs
 * simd_count, simd_per_cu, array_count, simd_arrays_per_engine and num_xcc (0 counts as 1), and
 * gfx_target_version unless an architecture is set. Set every other agent constant too that
 * formulas may use, such as wave_front_size; other names are ignored, with a warning in the log
 * if they are near one. */
countercheck_status countercheck_options_set_agent_property(countercheck_options* options,
                                                            const char* name, uint64_t value);

/* Messages from `threshold` up go to `callback`. `user_data` is optional, stays the caller's, and
 * must outlive the contexts made from these options. */
countercheck_status countercheck_options_set_log(countercheck_options* options,
                                                 countercheck_log_level threshold,
                                                 countercheck_log_callback callback,
                                                 void* user_data);

/* A release, a table and a GPU. It never changes, so one context serves any number of threads. */
typedef struct countercheck_context countercheck_context;

/* The caller owns `*context`. Any thread. */
countercheck_status countercheck_context_new(const countercheck_options* options,
                                             countercheck_context** context,
                                             countercheck_error** error);
void countercheck_context_free(countercheck_context* context);

/* ---- Checking ---- */

/* The findings of one call, and perhaps its result. It never changes, so any thread may read it. */
typedef struct countercheck_report countercheck_report;

/* One finding. It belongs to its report; any thread may read it. */
typedef struct countercheck_diagnostic countercheck_diagnostic;

typedef enum countercheck_mode COUNTERCHECK_ENUM_BASE {
  COUNTERCHECK_APPEND = 0, /* The definitions are added to the table, as by rocprofv3 -E. */
  COUNTERCHECK_REPLACE = 1 /* They are the whole table. */
} countercheck_mode;

typedef enum countercheck_format COUNTERCHECK_ENUM_BASE {
  COUNTERCHECK_FORMAT_TEXT = 0, /* With excerpts and a summary, without colour. */
  COUNTERCHECK_FORMAT_JSON = 1, /* As --format json. */
  /* Only for countercheck_evaluate_results: */
  COUNTERCHECK_FORMAT_CSV = 2,
  COUNTERCHECK_FORMAT_HTML = 3,
  COUNTERCHECK_FORMAT_TRACE = 4,
  COUNTERCHECK_FORMAT_JSON_WITHOUT_ROWS = 5 /* As --format json --no-rows. */
} countercheck_format;

/* Checks `size` bytes of definitions; `name` stands for them in messages. Findings are no failure:
 * the status is OK, and the report has them. A duplicate is always a warning here, since the
 * accepted text is without it. As in the SDK, the text replaces any that was appended before. The
 * caller owns `*report`. Any thread. */
countercheck_status countercheck_check(const countercheck_context* context, const char* text,
                                       size_t size, const char* name, countercheck_mode mode,
                                       countercheck_report** report);

/* Checks a text of any kind as the program does: definitions, a counter list or a job script. The
 * ending of `name` tells a list's format, and the nearest configuration is the one above it. The
 * caller owns `*report`. Any thread. */
countercheck_status countercheck_check_text(const countercheck_context* context, const char* text,
                                            size_t size, const char* name,
                                            countercheck_report** report,
                                            countercheck_error** error);

/* The same for files and folders, with NULL after the last. Each takes the configuration above it,
 * and the context's options. BAD_INPUT if one cannot be read. */
countercheck_status countercheck_check_files(const countercheck_context* context,
                                             const char* const* paths, countercheck_report** report,
                                             countercheck_error** error);

/* Checks the names of one pass, as `countercheck --pmc`, with NULL after the last. The caller owns
 * `*report`. Any thread. */
countercheck_status countercheck_check_names(const countercheck_context* context,
                                             const char* const* names, countercheck_report** report,
                                             countercheck_error** error);

void countercheck_report_free(countercheck_report* report);

size_t countercheck_report_error_count(const countercheck_report* report);
size_t countercheck_report_diagnostic_count(const countercheck_report* report);
const countercheck_diagnostic* countercheck_report_diagnostic(const countercheck_report* report,
                                                              size_t index);

/* What the program would print. NULL for a format that the report does not have. */
const char* countercheck_report_render(const countercheck_report* report,
                                       countercheck_format format);

/* The same definitions without duplicates, ready for rocprofiler_load_counter_definition: the input
 * itself if it has none. NULL if the report has errors, or is not from countercheck_check. `size`
 * is optional. */
const char* countercheck_report_accepted_text(const countercheck_report* report, size_t* size);

const char* countercheck_diagnostic_rule(const countercheck_diagnostic* diagnostic);
countercheck_severity countercheck_diagnostic_severity(const countercheck_diagnostic* diagnostic);
const char* countercheck_diagnostic_message(const countercheck_diagnostic* diagnostic);
/* These two are "" where there is none. */
const char* countercheck_diagnostic_help(const countercheck_diagnostic* diagnostic);
const char* countercheck_diagnostic_counter(const countercheck_diagnostic* diagnostic);
/* From 1; columns count code points, and the end is exclusive. */
uint32_t countercheck_diagnostic_line(const countercheck_diagnostic* diagnostic);
uint32_t countercheck_diagnostic_column(const countercheck_diagnostic* diagnostic);
uint32_t countercheck_diagnostic_end_line(const countercheck_diagnostic* diagnostic);
uint32_t countercheck_diagnostic_end_column(const countercheck_diagnostic* diagnostic);

const char* countercheck_diagnostic_file(const countercheck_diagnostic* diagnostic);
/* Further sentences, and the architectures on which it holds. Each is NULL after the last. */
const char* countercheck_diagnostic_note(const countercheck_diagnostic* diagnostic, size_t index);
const char* countercheck_diagnostic_architecture(const countercheck_diagnostic* diagnostic,
                                                 size_t index);

/* A stretch of a diagnostic's file. It belongs to the report; later releases may add fields. */
typedef struct countercheck_place {
  size_t begin; /* In bytes from 0. The end is exclusive. */
  size_t end;
  uint32_t line;
  uint32_t column;
  const char* text; /* What is said of it; for an edit, what replaces it. */
} countercheck_place;

const countercheck_place* countercheck_diagnostic_place(const countercheck_diagnostic* diagnostic);
/* The other places that take part, and the edits of its fix. Each is NULL after the last. */
const countercheck_place* countercheck_diagnostic_related(const countercheck_diagnostic* diagnostic,
                                                          size_t index);
const countercheck_place* countercheck_diagnostic_edit(const countercheck_diagnostic* diagnostic,
                                                       size_t index);
/* The title of its fix; NULL if it has none. The optional `is_safe` is set to 0 for a guess. */
const char* countercheck_diagnostic_fix(const countercheck_diagnostic* diagnostic, int* is_safe);

/* The context that a report was made in, with the report's definitions loaded, for deriving and
 * evaluating them. HAS_ERRORS if the report has. The caller owns `*context`. Any thread. */
countercheck_status countercheck_context_from_report(const countercheck_report* report,
                                                     countercheck_context** context);

/* ---- Deriving ---- */

/* Some names. They never change, so any thread may read them. */
typedef struct countercheck_names countercheck_names;

/* As `countercheck list`: the counters that a pattern or some plain words find; all for "". A set
 * such as "@memory" gives its metrics. The caller owns `*names`. Any thread. */
countercheck_status countercheck_list_counters(const countercheck_context* context,
                                               const char* pattern, countercheck_names** names,
                                               countercheck_error** error);
/* NULL after the last. */
const char* countercheck_names_item(const countercheck_names* names, size_t index);
void countercheck_names_free(countercheck_names* names);

/* As `countercheck explain`, for countercheck_report_render. The caller owns `*report`. Any thread.
 */
countercheck_status countercheck_explain(const countercheck_context* context, const char* name,
                                         countercheck_report** report, countercheck_error** error);

/* What a counter needs and gives. It never changes, so any thread may read it. */
typedef struct countercheck_counter countercheck_counter;

/* A hardware event to collect, and the dimensions of some values. Both belong to their counter. */
typedef struct countercheck_event countercheck_event;
typedef struct countercheck_shape countercheck_shape;

/* Derives a counter, or an expression over counters. An unknown name gives NOT_FOUND alone, and
 * HAS_ERRORS inside an expression. The context must have one architecture. Sizes are those of its
 * GPU, else of the architecture's first known one. The caller owns `*counter`. Any thread. */
countercheck_status countercheck_counter_new(const countercheck_context* context, const char* name,
                                             countercheck_counter** counter,
                                             countercheck_error** error);
void countercheck_counter_free(countercheck_counter* counter);

/* What it counts, its unit, and its formula in hardware counters and constants. Each is "" if it is
 * not known. */
const char* countercheck_counter_meaning(const countercheck_counter* counter);
const char* countercheck_counter_unit(const countercheck_counter* counter);
const char* countercheck_counter_expanded(const countercheck_counter* counter);

/* The dimensions of the result; NULL if they are not known. */
const countercheck_shape* countercheck_counter_shape(const countercheck_counter* counter);

/* The events to collect, by block and number. countercheck_evaluate takes them in this order. */
size_t countercheck_counter_event_count(const countercheck_counter* counter);
const countercheck_event* countercheck_counter_event(const countercheck_counter* counter,
                                                     size_t index);

/* The blocks whose slots it takes, hidden ones included. A limit is 0 if it is not known. */
size_t countercheck_counter_block_count(const countercheck_counter* counter);
const char* countercheck_counter_block_name(const countercheck_counter* counter, size_t index);
uint32_t countercheck_counter_slots_used(const countercheck_counter* counter, size_t index);
uint32_t countercheck_counter_slot_limit(const countercheck_counter* counter, size_t index);

const char* countercheck_event_name(const countercheck_event* event);
const char* countercheck_event_block(const countercheck_event* event);
uint32_t countercheck_event_number(const countercheck_event* event);
/* "NONE", "LOW_RES" or "HIGH_RES". */
const char* countercheck_event_accumulate(const countercheck_event* event);
/* NULL if the block's dimensions are not known. */
const countercheck_shape* countercheck_event_shape(const countercheck_event* event);

/* Values are row-major: the last dimension varies fastest. Names are like "DIMENSION_XCC". */
size_t countercheck_shape_rank(const countercheck_shape* shape);
const char* countercheck_shape_dimension_name(const countercheck_shape* shape, size_t index);
size_t countercheck_shape_dimension_size(const countercheck_shape* shape, size_t index);
/* The product of the sizes. If it is not, as on several XCCs before ROCm 7.0, the records have no
 * known coordinates: pass them in the order of arrival. They can then be reduced only as a whole.
 */
size_t countercheck_shape_value_count(const countercheck_shape* shape);

/* ---- Evaluating ---- */

/* A compiled counter with its working memory. Make one for each thread. */
typedef struct countercheck_evaluator countercheck_evaluator;

/* The counter's context must have a GPU. The caller owns `*evaluator`. Any thread. */
countercheck_status countercheck_evaluator_new(const countercheck_counter* counter,
                                               countercheck_evaluator** evaluator,
                                               countercheck_error** error);
void countercheck_evaluator_free(countercheck_evaluator* evaluator);

/* Gives the duration and the sizes, in threads, of the dispatch that is computed next. Metrics such
 * as memory_bandwidth need them. 0 stands for one that is not known. It does not allocate. */
countercheck_status countercheck_evaluator_set_dispatch(countercheck_evaluator* evaluator,
                                                        uint64_t duration_ns, uint64_t grid_size,
                                                        uint32_t workgroup_size);

/* Computes one dispatch, without allocating. `values[i]` holds the `value_counts[i]` values of the
 * counter's event i; both arrays are optional if it has no event. Each count, and `result_count`,
 * must be its shape's. All arrays stay the caller's. One thread at a time for each evaluator. */
countercheck_status countercheck_evaluate(countercheck_evaluator* evaluator,
                                          const double* const* values, const size_t* value_counts,
                                          size_t event_count, double* result, size_t result_count);

/* ---- Planning ---- */

/* Counters split into passes that the hardware can collect. It never changes, so any thread may
 * read it. */
typedef struct countercheck_plan countercheck_plan;

/* Plans the fewest passes for `count` counters, metrics, sets, or patterns with * and ?. The
 * context must have one architecture. NOT_FOUND if a name is unknown, and HAS_ERRORS for any other
 * fault. The caller owns `*plan`. Any thread. */
countercheck_status countercheck_plan_new(const countercheck_context* context,
                                          const char* const* names, size_t count,
                                          countercheck_plan** plan, countercheck_error** error);
void countercheck_plan_free(countercheck_plan* plan);

size_t countercheck_plan_pass_count(const countercheck_plan* plan);
/* No plan has fewer passes than this. */
size_t countercheck_plan_lower_bound(const countercheck_plan* plan);
size_t countercheck_plan_counter_count(const countercheck_plan* plan, size_t pass);
const char* countercheck_plan_counter(const countercheck_plan* plan, size_t pass, size_t index);

/* A block whose slots the pass takes; NULL after the last. `used` and `limit` are optional. */
const char* countercheck_plan_block(const countercheck_plan* plan, size_t pass, size_t index,
                                    uint32_t* used, uint32_t* limit);
/* If a metric needs helper counters: the text to load in place of your own definitions. Else "". */
const char* countercheck_plan_definitions(const countercheck_plan* plan);
/* Its warnings, and the plan itself to render. It belongs to the plan. */
const countercheck_report* countercheck_plan_report(const countercheck_plan* plan);

/* ---- Results ---- */

/* The arguments of `countercheck eval`. Clear it, and set `size` to its sizeof. Each list has NULL
 * after its last item, and only `paths` is needed. */
typedef struct countercheck_results_request {
  size_t size;
  const char* const* paths;
  const char* const* counters;
  const char* const* expressions; /* Each may start with "NAME=". */
  const char* const* baseline;
  const char* kernel; /* As --kernel: a regular expression. */
  const char* run;    /* As --run. */
  int is_one_run;
  const char* const* renames; /* As --rename: each is "OLD=NEW". */
  uint64_t skip;              /* As --skip. */
  /* Called now and then while files are read, on the calling thread. Not 0 gives STOPPED. */
  int (*should_stop)(void* user_data);
  void* user_data;
} countercheck_results_request;

/* One kernel of one run. It belongs to its report; later releases may add fields. */
typedef struct countercheck_kernel {
  const char* run;
  const char* name;
  uint64_t dispatches;
  uint64_t duration_ns; /* 0 if the results have no times. */
  size_t value_count;
  const char* const* value_names;
  const double* values; /* Totals, and ratios of totals. NaN where it has none. */
  uint64_t median_ns;   /* Of one call. These three are 0 without times. */
  uint64_t min_ns;
  uint64_t max_ns;
  /* "memory", "vector", "matrix", "workgroups", "occupancy", "none" or "unknown". */
  const char* limit;
  const char* verdict;      /* In sentences. */
  const char* const* facts; /* Further sentences, with NULL after the last. */
  double memory_share;      /* In percent of the peak. These three are NaN if they are not known. */
  double vector_share;
  double matrix_share;
  uint32_t max_waves_per_simd; /* 0 if it is not known. */
  const char* direction;       /* Against the baseline: "faster", "slower" or "same". Else NULL. */
  double change_percent;       /* Of the median. NaN where `direction` is NULL. */
  const char* const* remarks;  /* Sentences on that change, with NULL after the last. */
} countercheck_kernel;

/* Reads the profiler's results. What they do not give is an error in the report, whose JSON also
 * has each dispatch and the baseline. BAD_INPUT if they cannot be read. The caller owns `*report`.
 * Any thread. */
countercheck_status countercheck_evaluate_results(const countercheck_context* context,
                                                  const countercheck_results_request* request,
                                                  countercheck_report** report,
                                                  countercheck_error** error);
/* In each run, the longest first. NULL after the last. */
const countercheck_kernel* countercheck_report_kernel(const countercheck_report* report,
                                                      size_t index);

/* ---- Event names ---- */

/* Whether a name such as "rocp_sdk:::SQ_WAVES:DIMENSION_XCC=1:device=0" exists; the prefix is
 * optional. OK, NOT_FOUND or MALFORMED, with the reason in `error`. Any thread. */
countercheck_status countercheck_resolve_event(const countercheck_context* context,
                                               const char* name, countercheck_error** error);

/* The parts of an event name. They never change, so any thread may read them. */
typedef struct countercheck_event_parts countercheck_event_parts;

/* countercheck_resolve_event, which also gives the parts. The caller owns `*parts`. Any thread. */
countercheck_status countercheck_event_parts_new(const countercheck_context* context,
                                                 const char* name, countercheck_event_parts** parts,
                                                 countercheck_error** error);
void countercheck_event_parts_free(countercheck_event_parts* parts);
const char* countercheck_event_parts_counter(const countercheck_event_parts* parts);
/* A key such as "device" or "DIMENSION_XCC"; NULL after the last. `value` is optional. */
const char* countercheck_event_parts_qualifier(const countercheck_event_parts* parts, size_t index,
                                               uint64_t* value);

#if defined(__GNUC__)
#pragma GCC visibility pop
#endif

#undef COUNTERCHECK_ENUM_BASE

#ifdef __cplusplus
}
#endif

#endif
