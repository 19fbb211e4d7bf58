#include "cli/media/model/importer.h"

#include <assimp/BaseImporter.h>
#include <assimp/Importer.hpp>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/importerdesc.h>
#include <assimp/postprocess.h>
#include <draco/compression/decode.h>

#include <cstdlib>
#include <cstring>
#include <memory>
#include <new>

struct importer : Assimp::Importer {
};

namespace
{

struct given_files : Assimp::IOSystem {
    importer_files files;

    explicit given_files(importer_files given) : files(given)
    {
    }

    bool Exists(const char *name) const override
    {
        size_t size = 0;
        return files.find(files.user, name, &size);
    }

    char getOsSeparator() const override
    {
        return '/';
    }

    Assimp::IOStream *Open(const char *name, const char *) override
    {
        size_t size = 0;
        auto *bytes = static_cast<const uint8_t *>(files.find(files.user, name, &size));
        return bytes ? new Assimp::MemoryIOStream(bytes, size) : nullptr;
    }

    void Close(Assimp::IOStream *stream) override
    {
        delete stream;
    }
};

// Of glTF's two importers, only that of version 2.
bool reads(const aiImporterDesc *info, const char *ending)
{
    if (!info)
        return false;
    if (strncmp(ending, "gl", 2) == 0)
        return strncmp(info->mName, "glTF2", 5) == 0;
    return strcmp(info->mFileExtensions, ending) == 0;
}

} // namespace

importer *importer_create(const char *ending, importer_files files)
try {
    auto made = std::make_unique<importer>();
    for (size_t i = made->GetImporterCount(); i-- > 0;) {
        Assimp::BaseImporter *other = made->GetImporter(i);
        if (!reads(other->GetInfo(), ending) && made->UnregisterLoader(other) == AI_SUCCESS)
            delete other;
    }
    made->SetIOHandler(new given_files(files));
    return made.release();
} catch (const std::bad_alloc &) {
    return nullptr;
}

void importer_destroy(importer *importer)
{
    delete importer;
}

const aiScene *importer_read(importer *importer, const char *name)
{
    return importer->ReadFile(name, 0);
}

const aiScene *importer_triangulate(importer *importer)
{
    return importer->ApplyPostProcessing(aiProcess_Triangulate);
}

const char *importer_fault(const importer *importer)
{
    return importer->GetErrorString();
}

uint32_t *importer_draco_corners(const char *bytes, size_t size, size_t *count)
try {
    draco::DecoderBuffer buffer;
    buffer.Init(bytes, size);
    auto mesh = draco::Decoder().DecodeMeshFromBuffer(&buffer).value();
    *count = mesh ? size_t{3} * mesh->num_faces() : 0;
    auto *corners = static_cast<uint32_t *>(*count ? malloc(*count * sizeof(uint32_t)) : nullptr);
    for (size_t i = 0; corners && i < *count; i++)
        corners[i] = mesh->face(draco::FaceIndex(static_cast<uint32_t>(i / 3)))[i % 3].value();
    return corners;
} catch (const std::exception &) {
    return nullptr;
}
