#pragma once

// Private to this module: the steps of `exportMoments`.

#include "exchange/client_report.h"
#include "exchange/moment_files.h"
#include "render/lanes.h"
#include "workflow/moment_export.h"
#include "workflow/outputs.h"
#include "workflow/quotes.h"

namespace uproar {

/// One recording with its chosen moments. It is let go before the next is read.
struct Reviewed {
    Recording recording;
    ReviewedRecording chosen;
    Analysis analysis;
    QuoteSelector quoteSelector; // owns the chat

    int kept = 0;
    int reactions = 0; // that the analyst has not denied
};

// reviewed.cpp

[[nodiscard]] Result<Reviewed> readReviewed(const Workspace& workspace, const Recording& recording,
                                            const MomentRequest& request, const Job& job);

// report_content.cpp

class ReportBuilder {
public:
    ReportBuilder(const Workspace& workspace, std::vector<Message>& warnings);

    [[nodiscard]] Result<> add(const Reviewed& reviewed, const Job& job);
    [[nodiscard]] Result<ClientReport> finish(const MomentRequest& request, const std::string& title);

private:
    [[nodiscard]] Result<std::vector<ClientReport::Entry>> entriesOf(const Reviewed& reviewed, const Job& job);

    const Workspace& m_workspace;
    std::vector<Message>& m_warnings;
    std::vector<std::string> m_terms;
    ClientReport m_report;
    std::vector<std::map<QString, double>> m_totals; // of each stream's lanes, by their headings
    MediaTime m_length{};
    std::size_t m_moments = 0;
};

// clip_export.cpp

class ClipExport {
public:
    ClipExport(const Workspace& workspace, const MomentRequest& request, Exported& exported)
        : m_workspace(workspace)
        , m_request(request)
        , m_exported(exported)
    {
    }

    [[nodiscard]] Result<> add(const Reviewed& reviewed, const Job& job);
    [[nodiscard]] Result<> write(const Outputs& outputs, const Job& job);

private:
    struct Planned {
        std::string video;
        TimeSpan span;
        std::string name;
        std::vector<Comment> comments;
    };

    const Workspace& m_workspace;
    const MomentRequest& m_request;
    Exported& m_exported;
    std::vector<Planned> m_planned; // beside `Exported::clips`
};

} // namespace uproar
