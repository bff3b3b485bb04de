/* Programs in ELF, the format of Linux and the BSDs: the shared objects that psimcc links, and the
 * ordinary executables that a build system links with psim's flags. */
#include "mpi/image/image.h"

#ifdef HAVE_ELF_H
#include <elf.h>
#include <string.h>

typedef struct {
    Image *image;
    Elf64_Ehdr header;
    Elf64_Shdr symbols; /* those that the loader sees */
    bool has_thread_locals, relocates_code;
} Elf;

/* ---- Tables. What lies outside the file reads as zeros. ---- */

#define FETCH(elf, entry, table, index)                                                            \
    mpi_image_fetch((elf)->image, &(entry), (table) + (index) * sizeof(entry), sizeof(entry))
#define STORE(elf, entry, table, index)                                                            \
    memcpy((elf)->image->bytes + (table) + (index) * sizeof(entry), &(entry), sizeof(entry))

static Elf64_Shdr section_at(const Elf *elf, size_t index)
{
    Elf64_Shdr section = {0};
    FETCH(elf, section, elf->header.e_shoff, index);
    return section;
}

/* The file's text ends with a null byte. */
static const char *name_at(const Elf *elf, size_t strings, size_t offset)
{
    offset += section_at(elf, strings).sh_offset;
    return offset < elf->image->size ? elf->image->bytes + offset : "";
}

/* ---- Segments ---- */

/* The loader's own tables may lie right behind a copy, so its last segment is lengthened to hold a
 * guard. That works only if all globals are in it. */
static void make_room_for_guard(const Elf *elf, Elf64_Phdr last, size_t index)
{
    elf->image->globals = (Extent){last.p_vaddr, last.p_memsz};
    last.p_memsz += IMAGE_GUARD;
    STORE(elf, last, elf->header.e_phoff, index);
}

static bool read_segments(Elf *elf)
{
    Image *image = elf->image;
    Elf64_Phdr segment, last = {0};
    size_t last_index = 0, writable = 0;
    image->loaded_size = 0;
    for (size_t i = 0; i < elf->header.e_phnum; i++) {
        if (!FETCH(elf, segment, elf->header.e_phoff, i))
            return false;
        image->loaded_size = MAX(image->loaded_size, segment.p_offset + segment.p_filesz);
        image->is_executable |= segment.p_type == PT_INTERP;
        elf->has_thread_locals |= segment.p_type == PT_TLS && segment.p_memsz > 0;
        if (segment.p_type != PT_LOAD)
            continue;
        if (image->shim_offset - segment.p_offset < segment.p_filesz)
            image->shim = image->shim_offset - segment.p_offset + segment.p_vaddr;
        if ((segment.p_flags & (PF_X | PF_W)) == PF_X && segment.p_offset == segment.p_vaddr &&
            !elf->relocates_code)
            image->code = (Extent){segment.p_vaddr, segment.p_filesz};
        last = segment;
        last_index = i;
        writable += (segment.p_flags & PF_W) != 0;
    }
    if (!image->has_globals)
        image->globals.size = 0;
    else if (writable == 1 && (last.p_flags & PF_W))
        make_room_for_guard(elf, last, last_index);
    return image->loaded_size <= image->size;
}

/* ---- Sections ---- */

static bool holds_globals(const Elf *elf, const Elf64_Shdr *section)
{
    static const char *const written_by_loader[] = {
        ".got", ".got.plt", ".dynamic", ".data.rel.ro", ".init_array", ".fini_array", NULL};
    return (section->sh_flags & SHF_WRITE) && section->sh_size > 0 &&
           !g_strv_contains(written_by_loader,
                            name_at(elf, elf->header.e_shstrndx, section->sh_name));
}

/* Constructors and destructors are left for each rank to call. glibc opens no file that is marked
 * as an executable. */
static void change_instructions(Elf *elf, const Elf64_Shdr *dynamic)
{
    Elf64_Dyn entry;
    for (size_t i = 0; FETCH(elf, entry, dynamic->sh_offset, i) && entry.d_tag != DT_NULL; i++) {
        if (entry.d_tag == DT_INIT_ARRAYSZ || entry.d_tag == DT_FINI_ARRAYSZ)
            entry.d_un.d_val = 0;
        elf->relocates_code |= entry.d_tag == DT_TEXTREL;
        if (entry.d_tag == DT_FLAGS_1)
            entry.d_un.d_val &= ~(Elf64_Xword)DF_1_PIE;
        STORE(elf, entry, dynamic->sh_offset, i);
    }
}

static void read_sections(Elf *elf)
{
    Image *image = elf->image;
    image->has_globals = false;
    for (size_t i = 0; i < elf->header.e_shnum; i++) {
        Elf64_Shdr section = section_at(elf, i);
        image->has_globals |= holds_globals(elf, &section);
        if (section.sh_type == SHT_INIT_ARRAY)
            image->constructors = (Extent){section.sh_addr, section.sh_size};
        if (section.sh_type == SHT_FINI_ARRAY)
            image->destructors = (Extent){section.sh_addr, section.sh_size};
        if (section.sh_type == SHT_DYNSYM)
            elf->symbols = section;
        if (section.sh_type == SHT_DYNAMIC)
            change_instructions(elf, &section);
    }
}

/* ---- Symbols ---- */

/* A relocation of a whole variable of the program's fills it from a library's. The loader must
 * then look for the name in the libraries, and not find it in the program. */
static void find_copied_variables(const Elf *elf, const Elf64_Shdr *relocations)
{
    Elf64_Rela relocation;
    Elf64_Sym symbol;
    for (size_t i = 0; i < relocations->sh_size / sizeof relocation &&
                       FETCH(elf, relocation, relocations->sh_offset, i);
         i++) {
        size_t index = ELF64_R_SYM(relocation.r_info);
        if (!FETCH(elf, symbol, elf->symbols.sh_offset, index) || symbol.st_size == 0 ||
            symbol.st_value != relocation.r_offset)
            continue;
        CopiedVariable variable = {name_at(elf, elf->symbols.sh_link, symbol.st_name),
                                   {symbol.st_value, symbol.st_size}};
        const char *section =
            name_at(elf, elf->header.e_shstrndx, section_at(elf, symbol.st_shndx).sh_name);
        if (strcmp(section, ".bss") == 0) /* the others are constants */
            g_array_append_val(elf->image->copied_variables, variable);
        symbol.st_shndx = SHN_UNDEF;
        symbol.st_value = 0;
        STORE(elf, symbol, elf->symbols.sh_offset, index);
    }
}

static bool is_standard_stream(const char *symbol)
{
    return g_regex_match_simple("^(_ZSt[345]|_ZNSt3__1[345])w?c(in|out|err|log)E?$", symbol, 0, 0);
}

static void read_symbols(const Elf *elf)
{
    Elf64_Sym symbol;
    for (size_t i = 0;
         i < elf->symbols.sh_size / sizeof symbol && FETCH(elf, symbol, elf->symbols.sh_offset, i);
         i++) {
        /* g++ asks for one instance in the process of each static of a template. */
        if (ELF64_ST_BIND(symbol.st_info) == STB_GNU_UNIQUE) {
            symbol.st_info = ELF64_ST_INFO(STB_WEAK, ELF64_ST_TYPE(symbol.st_info));
            STORE(elf, symbol, elf->symbols.sh_offset, i);
        }
        const char *name = name_at(elf, elf->symbols.sh_link, symbol.st_name);
        if (symbol.st_shndx == SHN_UNDEF && ELF64_ST_TYPE(symbol.st_info) == STT_OBJECT &&
            is_standard_stream(name))
            elf->image->obstacle = "was linked without psim's streams for C++";
        if (strcmp(name, "__asan_init") == 0 || strcmp(name, "__tsan_init") == 0)
            elf->image->obstacle = "has a sanitizer, which needs a process of its own";
    }
}

bool mpi_prepare_elf(Image *image)
{
    Elf elf = {.image = image};
    if (!FETCH(&elf, elf.header, 0, 0) || memcmp(elf.header.e_ident, ELFMAG, SELFMAG) != 0 ||
        section_at(&elf, elf.header.e_shnum - 1U).sh_type == SHT_NULL)
        return false;
    read_sections(&elf);
    if (!read_segments(&elf))
        return false;
    for (size_t i = 0; image->is_executable && i < elf.header.e_shnum; i++) {
        Elf64_Shdr section = section_at(&elf, i);
        if (section.sh_type == SHT_RELA)
            find_copied_variables(&elf, &section);
    }
    read_symbols(&elf);
    if (elf.header.e_type != ET_DYN)
        image->obstacle = "was linked for one fixed address";
    else if (image->is_executable && elf.has_thread_locals) /* its code would use psim's own */
        image->obstacle = "is an ordinary executable with thread-local variables";
    return true;
}

#else

bool mpi_prepare_elf(G_GNUC_UNUSED Image *image)
{
    return false;
}

#endif
