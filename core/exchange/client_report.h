#pragma once

#include <QStringList>

#include <vector>

namespace uproar {

/// All that a report says, as plain text. HTML and PDF only lay it out.
struct ClientReport {
    /// The headings, and a row for each stream. All but the first column are figures.
    using Table = QList<QStringList>;
    struct Entry {
        QString heading;
        QString facts;
        QString reason;
        QString note;
        QStringList quotes;
        QByteArray picture; // JPEG, or empty
    };
    struct Stream {
        QString name;
        QString facts;
        QByteArray timeline; // PNG
        std::vector<Entry> entries;
    };

    QString language; // its tag, such as zh-Hans
    QString title;
    QString summary;
    QString comparisonHeading;
    std::vector<Table> tables;
    std::vector<Stream> streams;
    QString methodHeading;
    QStringList method; // paragraphs
};

/// One file that loads nothing else, and runs nothing.
[[nodiscard]] std::string htmlOf(const ClientReport& report);

/// On A4. It needs a QGuiApplication, for its fonts.
[[nodiscard]] std::string pdfOf(const ClientReport& report);

} // namespace uproar
