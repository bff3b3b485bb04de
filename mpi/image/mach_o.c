/* Programs in 64-bit Mach-O, the format of macOS. It is described here, and not by the system's
 * headers, so that it can be tested on any system. Every rank gets a copy, without a guard. */
#include "mpi/image/image.h"

#include <string.h>

#define MAGIC UINT32_C(0xfeedfacf)

enum { SEGMENT_COMMAND = 0x19 };

/* The lowest byte of a section's flags. */
enum { PLAIN = 0, CONSTRUCTOR_ADDRESSES = 9, DESTRUCTOR_ADDRESSES = 10, CONSTRUCTOR_OFFSETS = 22 };

typedef struct {
    uint32_t magic, processor, subtype, file_type, commands, commands_size, flags, reserved;
} Header;

typedef struct {
    uint32_t kind, size;
} Command;

typedef struct {
    Command command;
    char name[16];
    uint64_t address, size, offset, size_in_file;
    uint32_t most_access, access, sections, flags;
} Segment;

typedef struct {
    char name[16], segment[16];
    uint64_t address, size;
    uint32_t offset, alignment, relocations, relocation_count, flags, reserved[3];
} Section;

/* `base` is the address that the linker gave the header. */
static bool read_section(Image *image, size_t offset, uint64_t base)
{
    Section section;
    if (!mpi_image_fetch(image, &section, offset, sizeof section))
        return false;
    uint32_t type = section.flags & 0xff;
    Extent place = {section.address - base, section.size};
    if (type == DESTRUCTOR_ADDRESSES) {
        image->destructors = place;
    } else if (type == CONSTRUCTOR_ADDRESSES || type == CONSTRUCTOR_OFFSETS) {
        image->constructors = place;
        image->lists_offsets = type == CONSTRUCTOR_OFFSETS;
    } else {
        return true;
    }
    section.flags += PLAIN - type;
    memcpy(image->bytes + offset, &section, sizeof section);
    return true;
}

static bool read_segment(Image *image, size_t offset, uint64_t *base)
{
    Segment segment;
    if (!mpi_image_fetch(image, &segment, offset, sizeof segment) ||
        segment.offset + segment.size_in_file > image->size)
        return false;
    if (segment.offset == 0 && segment.size_in_file > 0)
        *base = segment.address;
    if (image->shim_offset - segment.offset < segment.size_in_file)
        image->shim = image->shim_offset - segment.offset + segment.address - *base;
    for (size_t i = 0; i < segment.sections; i++)
        if (!read_section(image, offset + sizeof segment + i * sizeof(Section), *base))
            return false;
    return true;
}

bool mpi_prepare_mach_o(Image *image)
{
    Header header;
    Command command;
    uint64_t base = 0;
    if (!mpi_image_fetch(image, &header, 0, sizeof header) || header.magic != MAGIC)
        return false;
    image->is_mach_o = true;
    for (size_t i = 0, offset = sizeof header; i < header.commands; i++, offset += command.size)
        if (!mpi_image_fetch(image, &command, offset, sizeof command) || command.size == 0 ||
            (command.kind == SEGMENT_COMMAND && !read_segment(image, offset, &base)))
            return false;
    return true;
}
