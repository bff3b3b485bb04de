#include "cli/commands/command.h"

int main(int argc, char **argv)
{
    if (argc > 0)
        command_program = *argv++;
    return command_main(argv);
}
