#include "cli/media/model/mesh_gather.h"

#include "cli/base/warning.h"

#include <assimp/scene.h>
#include <stdlib.h>

// An affine map.
struct pose {
    struct vector axes[3], origin;
};

struct placed {
    const struct aiNode *node;
    struct pose pose;
};

struct gathering {
    struct mesh *mesh;
    const struct aiScene *scene;
    GArray *nodes;        // of struct placed
    GHashTable *bones;    // a node's pose, by its name
    struct vector origin; // which positions are from, so that floats keep their detail
    size_t not_finite, not_faces;
};

bool mesh_scene_is_sound(const struct aiScene *scene)
{
    for (unsigned i = 0; i < scene->mNumMeshes; i++) {
        const struct aiMesh *part = scene->mMeshes[i];
        if (part->mMaterialIndex >= scene->mNumMaterials ||
            (part->mNumFaces && (!part->mVertices || !part->mFaces)))
            return false;
        for (unsigned j = 0; j < part->mNumFaces; j++) {
            if (!part->mFaces[j].mNumIndices)
                return false;
            for (unsigned k = 0; k < part->mFaces[j].mNumIndices; k++) {
                if (part->mFaces[j].mIndices[k] >= part->mNumVertices)
                    return false;
            }
        }
    }
    return scene->mRootNode;
}

static struct vector pose_turn(const struct pose *pose, struct vector v)
{
    return vector_plus(vector_plus(vector_scaled(pose->axes[0], v.x), pose->axes[1], v.y),
                       pose->axes[2], v.z);
}

static struct pose pose_within(const struct pose *outer, const struct aiMatrix4x4 *m)
{
    return (struct pose){
        {pose_turn(outer, (struct vector){m->a1, m->b1, m->c1}),
         pose_turn(outer, (struct vector){m->a2, m->b2, m->c2}),
         pose_turn(outer, (struct vector){m->a3, m->b3, m->c3})},
        vector_plus(outer->origin, pose_turn(outer, (struct vector){m->a4, m->b4, m->c4}), 1)};
}

static bool pose_mirrors(const struct pose *pose)
{
    return vector_dot(pose->axes[0], vector_cross(pose->axes[1], pose->axes[2])) < 0;
}

static struct vector direction_of(struct vector v)
{
    double length = sqrt(vector_dot(v, v));
    return isnormal(length) ? vector_scaled(v, 1 / length) : (struct vector){0};
}

static struct vector pose_normal(const struct pose *pose, struct vector normal)
{
    struct pose cofactors = {.axes = {vector_cross(pose->axes[1], pose->axes[2]),
                                      vector_cross(pose->axes[2], pose->axes[0]),
                                      vector_cross(pose->axes[0], pose->axes[1])}};
    return direction_of(vector_scaled(pose_turn(&cofactors, normal), pose_mirrors(pose) ? -1 : 1));
}

static void place_nodes(struct gathering *gathering)
{
    const struct aiNode *root = gathering->scene->mRootNode;
    const struct pose still = {.axes = {VECTOR_X, VECTOR_Y, VECTOR_Z}};
    GArray *nodes = gathering->nodes;
    struct placed own = {root, pose_within(&still, &root->mTransformation)};
    g_array_append_val(nodes, own);
    for (guint i = 0; i < nodes->len; i++) {
        struct placed parent = g_array_index(nodes, struct placed, i);
        for (unsigned j = 0; j < parent.node->mNumChildren; j++) {
            const struct aiNode *child = parent.node->mChildren[j];
            own = (struct placed){child, pose_within(&parent.pose, &child->mTransformation)};
            g_array_append_val(nodes, own);
        }
    }
    for (guint i = nodes->len; i-- > 0;) {
        struct placed *placed = &g_array_index(nodes, struct placed, i);
        g_hash_table_insert(gathering->bones, (char *)placed->node->mName.data, &placed->pose);
    }
}

// A vertex's bones, summed by their weights.
struct skin {
    struct pose sum;
    double weight;
};

static void add_bones(const struct gathering *gathering, const struct aiMesh *part,
                      struct skin *skins)
{
    for (unsigned i = 0; i < part->mNumBones; i++) {
        const struct aiBone *bone = part->mBones[i];
        const struct pose *joint = g_hash_table_lookup(gathering->bones, bone->mName.data);
        if (!joint)
            continue;
        struct pose pose = pose_within(joint, &bone->mOffsetMatrix);
        for (unsigned j = 0; j < bone->mNumWeights; j++) {
            struct aiVertexWeight share = bone->mWeights[j];
            if (share.mVertexId >= part->mNumVertices)
                continue;
            struct skin *skin = &skins[share.mVertexId];
            for (int k = 0; k < 3; k++)
                skin->sum.axes[k] = vector_plus(skin->sum.axes[k], pose.axes[k], share.mWeight);
            skin->sum.origin = vector_plus(skin->sum.origin, pose.origin, share.mWeight);
            skin->weight += share.mWeight;
        }
    }
}

static struct vector vector_from(struct aiVector3D v)
{
    return (struct vector){v.x, v.y, v.z};
}

// One that isn't finite is marked by a NaN.
static void place_vertex(struct gathering *gathering, const struct aiMesh *part, unsigned index,
                         const struct skin *skin, struct vertex *vertex)
{
    struct vector at = vector_plus(skin->sum.origin,
                                   pose_turn(&skin->sum, vector_from(part->mVertices[index])), 1);
    at = vector_scaled(at, 1 / skin->weight);
    bool is_finite = vector_dot(at, at) < 1e60;
    if (is_finite && isnan(gathering->origin.x))
        gathering->origin = at;
    vector_store(vertex->at,
                 is_finite ? vector_plus(at, gathering->origin, -1) : (struct vector){NAN, 0, 0});
    vector_store(vertex->normal, part->mNormals
                                     ? pose_normal(&skin->sum, vector_from(part->mNormals[index]))
                                     : (struct vector){0});
}

static void add_faces(struct gathering *gathering, const struct aiMesh *part, bool mirrored)
{
    struct mesh *mesh = gathering->mesh;
    for (unsigned i = 0; i < part->mNumFaces; i++) {
        const struct aiFace *face = &part->mFaces[i];
        if (face->mNumIndices != 3) {
            gathering->not_faces++;
            continue;
        }
        struct triangle triangle = {.material = part->mMaterialIndex};
        bool is_finite = true;
        for (int j = 0; j < 3; j++) {
            triangle.corners[j] =
                (uint32_t)mesh->vertex_count + face->mIndices[mirrored ? 2 - j : j];
            is_finite = is_finite && !isnan(mesh->vertices[triangle.corners[j]].at[0]);
        }
        if (is_finite)
            mesh->triangles[mesh->triangle_count++] = triangle;
        gathering->not_finite += !is_finite;
    }
}

static bool add_part(struct gathering *gathering, const struct aiMesh *part,
                     const struct pose *pose, const struct coat *coats)
{
    struct mesh *mesh = gathering->mesh;
    struct vertex *vertices = mesh->vertices + mesh->vertex_count;
    struct skin rigid = {*pose, 1}, *skins = NULL;
    if (part->mNumBones && !(skins = calloc(part->mNumVertices + 1, sizeof *skins)))
        return false;
    if (skins)
        add_bones(gathering, part, skins);
    for (unsigned i = 0; i < part->mNumVertices; i++)
        place_vertex(gathering, part, i, skins && skins[i].weight > 0 ? &skins[i] : &rigid,
                     &vertices[i]);
    free(skins);
    coat_apply(&coats[part->mMaterialIndex], part, vertices);
    add_faces(gathering, part, pose_mirrors(pose));
    for (unsigned i = 0; i < part->mNumVertices; i++)
        vertices[i].at[0] = isnan(vertices[i].at[0]) ? 0 : vertices[i].at[0];
    mesh->vertex_count += part->mNumVertices;
    return true;
}

// NULL for one without faces.
static const struct aiMesh *part_of(const struct aiScene *scene, const struct aiNode *node,
                                    unsigned index)
{
    unsigned number = node->mMeshes[index];
    return number < scene->mNumMeshes && scene->mMeshes[number]->mNumFaces ? scene->mMeshes[number]
                                                                           : NULL;
}

static bool make_room(const struct gathering *gathering, struct error *error)
{
    size_t vertices = 0, triangles = 0;
    for (guint i = 0; i < gathering->nodes->len; i++) {
        const struct aiNode *node = g_array_index(gathering->nodes, struct placed, i).node;
        for (unsigned j = 0; j < node->mNumMeshes; j++) {
            const struct aiMesh *part = part_of(gathering->scene, node, j);
            vertices += part ? part->mNumVertices : 0;
            triangles += part ? part->mNumFaces : 0;
        }
    }
    if (MAX(triangles, vertices / 3) > MESH_MAX_TRIANGLES)
        return error_set(error, STATUS_BAD_INPUT,
                         "it has %zu triangles and %zu vertices, and the limits are %d and %d",
                         triangles, vertices, MESH_MAX_TRIANGLES, 3 * MESH_MAX_TRIANGLES);
    struct mesh *mesh = gathering->mesh;
    mesh->vertices = malloc((vertices + 1) * sizeof *mesh->vertices);
    mesh->triangles = malloc((triangles + 1) * sizeof *mesh->triangles);
    return (mesh->vertices && mesh->triangles) || error_out_of_memory(error);
}

bool mesh_gather(struct mesh *mesh, const struct aiScene *scene, const struct coat *coats,
                 const char *path, struct error *error)
{
    g_autoptr(GArray) nodes = g_array_new(false, false, sizeof(struct placed));
    g_autoptr(GHashTable) bones = g_hash_table_new(g_str_hash, g_str_equal);
    struct gathering gathering = {mesh, scene, nodes, bones, .origin = {NAN, 0, 0}};
    place_nodes(&gathering);
    if (!make_room(&gathering, error))
        return false;
    for (guint i = 0; i < nodes->len; i++) {
        const struct placed *placed = &g_array_index(nodes, struct placed, i);
        for (unsigned j = 0; j < placed->node->mNumMeshes; j++) {
            const struct aiMesh *part = part_of(scene, placed->node, j);
            if (part && !add_part(&gathering, part, &placed->pose, coats))
                return error_out_of_memory(error);
        }
    }
    if (gathering.not_finite)
        warn("%s: triangles that aren't finite are left out: %zu", path, gathering.not_finite);
    if (gathering.not_faces && mesh->triangle_count)
        warn("%s: lines and lone points are left out: %zu", path, gathering.not_faces);
    return true;
}
