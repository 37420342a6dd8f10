#pragma once

#include "store/mutes.h"

#include <QByteArray>
#include <QSet>
#include <QString>

#include <unordered_map>

namespace uproar {

/// Matches, in SQL's GLOB syntax, a text that contains a pseudonym.
constexpr const char* pseudonymGlob = "*viewer[0-9a-f][0-9a-f][0-9a-f][0-9a-f][0-9a-f][0-9a-f][0-9a-f][0-9a-f]*";

/// Replaces viewers' names by pseudonyms such as "viewer3fa9c2d1e0": an HMAC of the folded name, so that a viewer
/// always gets the same one and nobody can test a guess without the key.
class Pseudonymizer {
public:
    /// `senders` are the names to look for in texts, besides the senders in `mutes`.
    Pseudonymizer(QByteArray key, std::span<const std::string> senders, const Mutes& mutes);

    /// Keeps an empty name, a placeholder such as "111111" and a service bot, which the detector must recognize.
    [[nodiscard]] std::string replaceSender(const std::string& sender);
    /// Returns the muted word or phrase that matches the output of `applyTo` where `word` matched its input.
    [[nodiscard]] std::string replaceMutedWord(const std::string& word);
    /// Replaces all senders, every name after an "@", and known names elsewhere in the texts. A name that is also an
    /// ordinary word, such as "lol", is kept where nothing marks it as a name.
    void applyTo(Chat& chat);

private:
    struct NameMatch {
        qsizetype offset = 0; // in UTF-16 code units
        QString foldedName;
        bool isMarkedAsName = false; // by an "@" or by the wording of a notice
    };

    [[nodiscard]] qsizetype measureKnownName(QStringView foldedText, qsizetype offset) const;
    [[nodiscard]] std::vector<NameMatch> findNames(const std::string& text, const Event* event = nullptr) const;
    [[nodiscard]] QSet<QString> findCommonWords(std::span<const Comment> comments,
                                                std::span<const std::vector<NameMatch>> matches) const;
    [[nodiscard]] std::string replaceNames(const std::string& text, std::span<const NameMatch> matches,
                                           const QSet<QString>& commonWords);

    QByteArray m_key;
    std::vector<QString> m_names; // folded and sorted
    QSet<QString> m_namesInMutedWords;
    std::unordered_map<std::string, std::string> m_pseudonyms; // by sender
};

} // namespace uproar
