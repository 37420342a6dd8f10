#pragma once

// Private to this module.

#include "store/database.h"

#include <unordered_map>

namespace uproar {

/// The assessors or the categories, by every name that they have had. An id derives from the first name, so that two
/// projects that add the same name agree.
class Names {
public:
    /// `kind` is "assessor" or "category".
    Names(Database& database, std::string kind);

    [[nodiscard]] static std::string derivedId(const std::string& kind, const std::string& name);
    [[nodiscard]] std::string idOf(const std::string& name) const;
    /// Empty for an unknown id.
    [[nodiscard]] std::string nameOf(const std::string& id) const;
    /// The present name of whatever has had this one; or else the same text.
    [[nodiscard]] std::string spellingOf(const std::string& name) const;
    /// As a JSON array. After a merge, two ids can have one name, and are then one person.
    [[nodiscard]] std::string idsOf(const std::string& name) const;

    /// The id of the assessor with this name, who is added if need be. Call it inside a transaction.
    std::string ensureAssessor(const std::string& name);

private:
    Database& m_database;
    std::string m_kind;
    std::unordered_map<std::string, std::string> m_ids; // by folded name
    std::unordered_map<std::string, std::string> m_names; // by id
    mutable std::unordered_map<std::string, std::string> m_folded; // spares folding one name for every mark
};

} // namespace uproar
