#include "cli/base/warning.h"
#include "cli/batch/row_jobs.h"
#include "cli/batch/slurm.h"
#include "cli/command/plan.h"

#include <errno.h>
#include <glib.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

struct submit_options {
    int64_t tasks, max_running;
    struct words join_options;
    bool dry_run;
};

static const struct flag submit_flags[] = {
    {"tasks", FLAG_INTEGER, offsetof(struct submit_options, tasks), .value = "N", .required = true,
     .min = 1, .max = SHARD_MAX_COUNT, .help = "How many array tasks share the frames or rows"},
    {"max-running", FLAG_INTEGER, offsetof(struct submit_options, max_running), .value = "N",
     .min = 1, .max = SHARD_MAX_COUNT, .help = "Run at most this many tasks at once"},
    {"join-option", FLAG_LIST, offsetof(struct submit_options, join_options), .value = "OPTION",
     .help = "An sbatch option for the job that joins a video, which needs no GPU. Without any, "
             "that job takes the array's options"},
    {"dry-run", FLAG_SWITCH, offsetof(struct submit_options, dry_run),
     .help = "Print the scripts and send nothing"},
    {0},
};

// The operands are a command's name, its arguments, and after "--" the options for sbatch.
static void split_operands(struct words operands, struct words *job, struct words *sbatch)
{
    int end = 1;
    while (end < operands.count && strcmp(operands.items[end], "--") != 0)
        end++;
    int rest = MIN(end + 1, operands.count);
    *job = (struct words){operands.items + 1, end - 1};
    *sbatch = (struct words){operands.items + rest, operands.count - rest};
}

static bool check_sbatch_options(struct words options, struct error *error)
{
    static const char *const taken[] = {"--array", "-a", "--wrap"};
    for (int i = 0; i < options.count; i++)
        for (size_t t = 0; t < G_N_ELEMENTS(taken); t++)
            if (g_str_has_prefix(options.items[i], taken[t]))
                return error_set(error, STATUS_BAD_INPUT,
                                 "sbatch's %s would replace the job that submit writes; shape the "
                                 "array with --tasks and --max-running",
                                 taken[t]);
    return true;
}

static bool check_streams(const struct arguments *job, struct error *error)
{
    const struct job_options *options = job->options;
    if (job->command == &batch_command &&
        strcmp(((const struct batch_options *)options)->rows_path, "-") == 0)
        return error_set(error, STATUS_BAD_INPUT,
                         "tasks can't share rows from standard input; save them to a file");
    if (strcmp(job->operands.items[0], "-") == 0)
        return error_set(error, STATUS_BAD_INPUT,
                         "tasks can't share a preset from standard input; save it to a file");
    if (options->outputs.count && g_strv_contains(options->outputs.items, "-"))
        return error_set(error, STATUS_BAD_INPUT,
                         "tasks can't share standard output; name a file with -o");
    return true;
}

static void warn_of_other_cluster(struct words join_options, const struct slurm_job *array)
{
    for (int i = 0; i < join_options.count && !*array->cluster; i++) {
        const char *option = join_options.items[i];
        if (g_str_has_prefix(option, "-M") || g_str_has_prefix(option, "--clusters") ||
            g_str_has_prefix(option, "--cluster="))
            warn("--join-option=%s: outside a federation, the join can wait for the array only in "
                 "the array's own cluster",
                 option);
    }
}

static bool send_jobs(const char *array_script, const char *join_script, struct words sbatch,
                      const struct submit_options *options, struct error *error)
{
    struct slurm_job array, join;
    if (!slurm_send(array_script, sbatch, NULL, &array, error))
        return false;
    printf("array %s\n", array.id);
    if (!join_script)
        return true;

    warn_of_other_cluster(options->join_options, &array);
    struct words join_options = options->join_options.count ? options->join_options : sbatch;
    if (!slurm_send(join_script, join_options, &array, &join, error))
        return error_prefix(error,
                            "array %s is queued, but not the join; run motes join when the array "
                            "is done: ",
                            array.id);
    printf("join %s\n", join.id);
    return true;
}

static bool submit_plan(const struct job_options *job, const struct plan *plan,
                        struct slurm_array array, struct words sbatch,
                        const struct submit_options *options, struct error *error)
{
    if (job->shard.count)
        return error_set(error, STATUS_BAD_INPUT,
                         "--shard: submit gives each task its shard; say how many with --tasks");

    // The name that Motes was started by, so that a launcher or a link stays in the path.
    g_autofree char *program = g_find_program_in_path(program_invocation_name);
    if (!program)
        return error_set(error, STATUS_BAD_INPUT,
                         "\"%s\" is not on PATH; start Motes by its full path",
                         program_invocation_name);
    g_autofree char *folder = g_get_current_dir();
    struct slurm_site site = {folder, program};

    array.resumes = job->resume;
    array.tasks = MIN(options->tasks, plan->count);
    array.max_running = options->max_running;
    if (array.tasks < options->tasks)
        fprintf(stderr, "There is work for only %" PRId64 " of the %" PRId64 " tasks\n",
                array.tasks, options->tasks);

    g_autofree char *render = slurm_array_script(site, &array);
    g_autofree char *join = plan->joined.count ? slurm_join_script(site, plan->joined) : NULL;
    if (!options->dry_run)
        return send_jobs(render, join, sbatch, options, error);
    fputs(render, stdout);
    if (join)
        printf("\n%s", join);
    return true;
}

static bool submit_run(const struct arguments *arguments, struct error *error)
{
    const struct submit_options *options = arguments->options;
    struct slurm_array array = {.command = arguments->operands.items[0]};
    bool batch = strcmp(array.command, batch_command.name) == 0;
    if (!batch && strcmp(array.command, render_command.name) != 0)
        return error_set(error, STATUS_BAD_INPUT, "submit takes render or batch first, not \"%s\"",
                         array.command);

    struct words sbatch;
    split_operands(arguments->operands, &array.arguments, &sbatch);
    if (!check_sbatch_options(sbatch, error) || !check_sbatch_options(options->join_options, error))
        return false;

    struct arguments job = {0};
    struct plan plan = {0};
    bool done = arguments_parse(&job, batch ? &batch_command : &render_command,
                                array.arguments.count, array.arguments.items, error) &&
                check_streams(&job, error) &&
                (batch ? batch_plan : render_plan)(&job, &plan, error) &&
                submit_plan(job.options, &plan, array, sbatch, options, error);
    g_free(plan.joined.items);
    arguments_free(&job);
    return done;
}

const struct command submit_command = {
    .name = "submit",
    .usage = "render|batch ARGUMENTS --tasks N [-- SBATCH-OPTIONS]",
    .summary = "Send a render or a batch to Slurm as a job array",
    .description =
        "Checks the job, then queues one array task for each shard. Where a render writes a video, "
        "a second job joins the segments once every task has succeeded. The jobs' ids are printed, "
        "as \"array ID\" and \"join ID\".\n\n"
        "Tasks resume when they are requeued, and so does the same command sent again. The nodes "
        "must see this program and the working directory under the same paths.",
    .examples =
        (const char *const[]){
            "motes submit render scene.yaml -o film.mp4 --require-gpu --tasks 8 -- --gpus=1 -c 16",
            "motes submit batch title --rows names.csv --var 'text=${name}' -o 'out/${row}.mp4' "
            "--tasks 20 --dry-run",
            NULL},
    .groups = (const struct flag_group[]){{"Options", submit_flags, 0}, {0}},
    .options_size = sizeof(struct submit_options),
    .min_operands = 1,
    .max_operands = INT_MAX,
    .offer = OFFER_PRESET,
    .passes_on = true,
    .run = submit_run,
};
