#pragma once

#include "core/document/document.h"

// Edits of what a level's objects are made of: its classes and textures.
namespace trestle {

/// Deletes the classes that nothing is a placement of, and then the textures that no class is left to use.
/// Empty if there are none.
std::vector<Edit> editsToRemoveUnused(const Document& document);

/// The classes or objects that use an object whose kind is a texture.
std::vector<Handle> usersOfTexture(const Document& document, Handle texture);

/// The edit that replaces the pixels of an object whose kind has a packPicture().
Edit editToRepaint(const Document& document, Handle object, const Image& picture);

/// Whether a file that is to replace a bitmap's payload is meant as a picture. Payloads are named .TGA too.
bool isPictureNotPayload(const Path& source, const std::vector<std::string>& pictureExtensions);

} // namespace trestle
