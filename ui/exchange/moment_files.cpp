#include "ui/exchange/moment_files.h"

#include "ui/exchange/moment_export_dialog.h"
#include "ui/shell/text.h"
#include "workflow/outputs.h"

namespace uproar {

MomentFiles::MomentFiles(Session& session, const LabelDocument& document, const Library& library, const Review& review,
                         Commands& commands, QWidget* window)
    : m_session(session)
    , m_document(document)
    , m_window(window)
    , m_export(commands.add(Commands::review, tr("Export…"), {Qt::Key_E}, [this, &library, &review] {
        m_last.count = review.filter().count;
        auto* dialog = new MomentExportDialog(m_window, m_session, library, m_last);
        dialog->run([this, dialog, project = m_session.project()->path()] {
            return dialog->request().transform([&](const MomentRequest& request) { write(project, m_last = request); });
        });
    }))
{
    session.enableWithProject(m_export);
    connect(&session, &Session::projectClosing, this, [this] { m_last = {}; });
}

void MomentFiles::write(const std::string& project, const MomentRequest& request)
{
    m_runner.enqueue(
        [=, assessor = m_document.assessor()](const Job& job) -> Result<Exported> {
            UPROAR_TRY(workspace, Workspace::open(project));
            UPROAR_TRY(exported, exportMoments(workspace, request, job));
            // Exposure is irreversible, so an export that wrote nothing must not cause it.
            for (const std::string& recording : request.recordings)
                UPROAR_CHECK(workspace.project.expose(recording, assessor));
            return std::move(exported);
        },
        [=, this](const Result<Exported>& exported) {
            if (!exported && exported.error().message.pattern == refusalToReplace) {
                MomentRequest replacing = request;
                replacing.overwrites = true;
                const std::string& file = exported.error().message.arguments.front().pattern;
                ask(m_window,
                    (file == request.output ? tr("%1 exists. Replace it?")
                                            : tr("%1 exists. Replace it, and any other file of this export that does?"))
                        .arg(qText(file)),
                    {tr("Replace"), [=, this] { write(project, replacing); }});
            } else if (m_session.succeeded(exported)) {
                announce(request, *exported);
            }
        });
}

void MomentFiles::announce(const MomentRequest& request, const Exported& exported)
{
    QString news = tr("Moments written to %1: %2.").arg(qText(request.output), QString::number(exported.moments));
    MediaTime early{};
    for (const Exported::Clip& clip : exported.clips)
        early = std::max(early, clip.wanted.begin - clip.real.begin);
    if (request.copies)
        news += tr(" The copies start at key frames, up to %L1 s early. Each name has the real start.")
                    .arg(toSeconds(early), 0, 'f', 1);
    m_session.report(exported.warnings);
    Q_EMIT m_session.newsArrived(news);
}

} // namespace uproar
