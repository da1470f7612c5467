// Finds the command, and sorts its arguments into the operand and the options.
#include "cli/cli.h"

#include "store/transaction.h"
#include "tools/commands/commands.h"
#include "windup/game.h"

#include <signal.h>

static const cli_command *const commands[] = {
    &cli_new_command,     &cli_run_command,  &cli_test_command, &cli_check_command,
    &cli_info_command,    &cli_view_command, &cli_edit_command, &cli_describe_command,
    &cli_stock_command,   &cli_do_command,   &cli_refs_command, &cli_mv_command,
    &cli_migrate_command, &cli_cook_command};

static void print_commands(FILE *to) {
    fputs("Windup plays, records and replays games that are folders of text.\n\n"
          "usage: windup COMMAND ...\n\n",
          to);
    for (int i = 0; i < WU_COUNT(commands); i++)
        fprintf(to, "  %-8s %-4s  %s\n", commands[i]->name, commands[i]->operand,
                commands[i]->summary);
    fputs("\n`windup COMMAND --help` tells more, and `windup --version` gives the version.\n"
          "Exit status: 0 done; 1 something is wrong with the game or a file; 2 wrong usage.\n",
          to);
}

static void print_help(const cli_command *command) {
    printf("usage: windup %s %s", command->name, command->operand);
    if (command->third_operand) printf(" %s %s", command->second_operand, command->third_operand);
    else if (command->second_operand) printf(" [%s]", command->second_operand);
    printf("%s\n\n%s\n%s\n", command->options[0].name ? " [OPTION...]" : "", command->summary,
           command->details);
    for (const cli_option *option = command->options; option->name; option++)
        printf("%s  %s %-*s %s\n", option == command->options ? "\n" : "", option->name,
               18 - (int)strlen(option->name), option->value ? option->value : "", option->help);
}

static void add_value(wu_arena *arena, wu_paths *values, const char *value) {
    const char **more = WU_NEW(arena, const char *, values->count + 1);
    for (int i = 0; i < values->count; i++) more[i] = values->items[i];
    more[values->count++] = value;
    values->items = more;
}

// Takes "--name", "--name value" or "--name=value", and moves `words` past it.
static int take_option(cli_call *call, char ***words) {
    const cli_command *command = call->command;
    const char *word = *(*words)++, *equals = strchr(word, '=');
    wu_guess guess = {.word = wu_arena_text(&call->arena, word, strcspn(word, "="))};
    for (int i = 0; command->options[i].name; i++) {
        const cli_option *option = &command->options[i];
        wu_guess_offer(&guess, option->name);
        if (!wu_equal(option->name, guess.word)) continue;
        if (!option->value && equals) return cli_misuse(command, "%s takes no value", option->name);
        const char *value = equals ? equals + 1 : option->value ? **words : option->name;
        if (!value || !value[0] || (option->value && !equals && strncmp(value, "--", 2) == 0))
            return cli_misuse(command, "%s needs its %s", option->name, option->value);
        *words += option->value && !equals;
        add_value(&call->arena, &call->values[i], value);
        return EXIT_DONE;
    }
    return cli_misuse(command, "there is no option %s; %s", guess.word,
                      wu_guess_advice(&guess, "it takes none"));
}

static bool asks_for_help(const char *word) {
    return wu_equal(word, "--help") || wu_equal(word, "-h");
}

static bool settle_games(cli_call *call) {
    wu_paths others = cli_texts(call, "--with");
    bool settled = wu_settle_around(call->operand, &wu_system_calls, &call->problems);
    for (int i = 0; i < others.count; i++)
        settled &= wu_settle_around(others.items[i], &wu_system_calls, &call->problems);
    cli_report(call);
    return settled;
}

static int run(cli_call *call, char **words) {
    const cli_command *command = call->command;
    for (char **word = words; *word && !wu_equal(*word, "--"); word++) {
        if (!asks_for_help(*word)) continue;
        print_help(command);
        return EXIT_DONE;
    }
    for (bool options = true; *words;) {
        if (options && wu_equal(*words, "--")) options = false, words++;
        else if (options && (*words)[0] == '-') {
            if (take_option(call, &words) != EXIT_DONE) return EXIT_USAGE;
        } else if (call->operand && command->second_operand && !call->second_operand)
            call->second_operand = *words++;
        else if (call->operand && command->third_operand && !call->third_operand)
            call->third_operand = *words++;
        else if (call->operand)
            return cli_misuse(command, "\"%s\" is one %s too many", *words,
                              command->third_operand    ? "word"
                              : command->second_operand ? command->second_operand
                                                        : command->operand);
        else call->operand = *words++;
    }
    if (!call->operand || !call->operand[0])
        return cli_misuse(command, "name the %s", command->operand);
    if (command->third_operand && !call->third_operand)
        return cli_misuse(command, "name %s and %s too", command->second_operand,
                          command->third_operand);
    return settle_games(call) && cli_outputs_are_safe(call) ? command->run(call) : EXIT_PROBLEMS;
}

static int dispatch(cli_call *call, char **words) {
    bool help = wu_equal(words[0], "help");
    if (!words[0] || asks_for_help(words[0]) || (help && !words[1])) {
        print_commands(words[0] ? stdout : stderr);
        return words[0] ? EXIT_DONE : EXIT_USAGE;
    }
    if (wu_equal(words[0], "--version")) {
        puts("windup " WU_VERSION);
        return EXIT_DONE;
    }
    wu_guess guess = {.word = words[help]};
    for (int i = 0; i < WU_COUNT(commands); i++) {
        wu_guess_offer(&guess, commands[i]->name);
        if (!wu_equal(commands[i]->name, guess.word)) continue;
        call->command = commands[i];
        return run(call, help ? (char *[]){"--help", NULL} : words + 1);
    }
    fprintf(stderr, "windup: there is no command \"%s\"; %s\n", guess.word,
            wu_guess_advice(&guess, ""));
    return EXIT_USAGE;
}

// The tools' own types are added here, so that a shipped game needs none of them. A function
// pointer carries no data, and a process has one main.
static void (*add_game_blocks)(wu_registry *registry);

static void add_all_blocks(wu_registry *registry) {
    wu_add_commands(registry);
    if (add_game_blocks) add_game_blocks(registry);
}

int wu_main(int count, char **words, void (*add_blocks)(wu_registry *registry)) {
    // A closed pipe or a limit on file size is then an ordinary error, and not a signal.
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    add_game_blocks = add_blocks;
    cli_call call = {.add_blocks = add_all_blocks};
    int status = dispatch(&call, words + (count > 0));
    cli_report(&call);
    wu_arena_free(&call.arena);
    if (fflush(stdout) == 0 && !ferror(stdout)) return status;
    fputs("windup: the result could not be written to standard output\n", stderr);
    return EXIT_PROBLEMS;
}
