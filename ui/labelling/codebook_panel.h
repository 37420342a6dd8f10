#pragma once

#include "ui/shell/session.h"

#include <QWidget>

class QScrollArea;

namespace uproar {

/// The rule for what to mark, and each category with its key, colour and definition.
class CodebookPanel : public QWidget {
    Q_OBJECT
public:
    explicit CodebookPanel(Session& session);

private:
    void refresh();

    Session& m_session;
    QScrollArea* m_area;
};

} // namespace uproar
