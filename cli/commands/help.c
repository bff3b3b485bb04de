#include "cli/commands/command.h"
#include "report/format/text.h"

enum { FLAG_WIDTH = 34 };

const char help_on_files[] =
    "A machine file takes the same names: --hop-latency is `hop_latency:`, and --node-rate is "
    "`rate:` under `node:`. Flags override the file.";

const char help_on_statuses[] = "0 success; 1 a wrong result, a failed program or a failed write; "
                                "2 bad usage or input; 3 deadlock; 4 a limit was passed.";

char *setting_as_flag(const Setting *setting)
{
    GString *flag = g_string_new(NULL);
    if (setting->letter)
        g_string_append_printf(flag, "-%c, ", setting->letter);
    g_string_append_printf(flag, "--%s", setting->name);
    if (setting->type->placeholder)
        g_string_append_printf(flag, " %s", setting->type->placeholder);
    return g_string_free(flag, false);
}

char *setting_in_words(const Setting *setting)
{
    GString *words = g_string_new(setting->help);
    for (const char *const *choice = setting->choices; choice && *choice; choice++) {
        const char *joint = choice[1] ? ", " : " or ";
        g_string_append(words, choice == setting->choices ? ": " : joint);
        g_string_append(words, *choice);
    }
    if (setting->initial)
        g_string_append_printf(words, " (default %s)", setting->initial);
    return g_string_free(words, false);
}

static void append_setting(GString *page, const Setting *setting)
{
    g_autofree char *spelling = setting_as_flag(setting);
    g_autoptr(GString) flag = g_string_append(g_string_new("  "), spelling);
    if (text_width(flag->str) >= FLAG_WIDTH) {
        g_string_append_printf(page, "%s\n", flag->str);
        g_string_truncate(flag, 0);
    }
    append_padded(page, flag->str, FLAG_WIDTH, false);
    g_autofree char *words = setting_in_words(setting);
    append_wrapped(page, words, FLAG_WIDTH);
}

void append_settings(GString *page, const Command *command)
{
    for (const SettingSection *const *section = setting_sections; *section; section++) {
        if (command && !command_takes(command, *section))
            continue;
        g_string_append_printf(page, "%s%s\n", (*section)->title,
                               (*section)->flags_only ? " (flags only)" : "");
        for (const Setting *setting = (*section)->settings; setting->name; setting++)
            append_setting(page, setting);
        g_string_append_c(page, '\n');
    }
    append_wrapped(page, help_on_files, 0);
}

static void append_commands(GString *page, const Command *command)
{
    g_string_append(page, "psim simulates parallel algorithms on machines whose channels cost "
                          "α + β·n.\n\nUsage\n");
    for (const Command *const *each = commands; *each; each++)
        if (!command || *each == command)
            g_string_append_printf(page, "  psim %s\n      %s\n", (*each)->usage, (*each)->summary);
    g_string_append(page, "\nMACHINE is a YAML file, - for standard input, or a name from "
                          "'psim list machines'. Try:\n");
    for (const Command *const *each = commands; *each; each++)
        if (command ? *each == command : !(*each)->is_plain)
            g_string_append_printf(page, "  psim %s\n", (*each)->example);
    g_string_append_c(page, '\n');
}

void append_start_page(GString *page)
{
    append_commands(page, NULL);
    g_string_append(page, "'psim --help' lists every setting.\n");
}

void append_help(GString *page, const Command *command)
{
    append_commands(page, command);
    append_settings(page, command);
    g_string_append(page, "\nExit status\n  ");
    append_wrapped(page, help_on_statuses, 2);
}
