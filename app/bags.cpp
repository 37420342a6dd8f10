#include "app/commands.h"

using namespace Qt::StringLiterals;

namespace uproar {

Result<Report> runBags(const Arguments& arguments, const Job& job)
{
    UPROAR_TRY(made, makeBags(arguments.bags, job));
    return Report{.json = {{u"bags"_s, made.bags},
                           {u"anomalous"_s, made.anomalous},
                           {u"test"_s, made.test},
                           {u"width"_s, made.features},
                           {u"features"_s, text(made.files[0])},
                           {u"index"_s, text(made.files[1])}},
                  .lines = {message("Bags: %1, of %2 features. Anomalous: %3. For testing: %4", made.bags,
                                    made.features, made.anomalous, made.test)
                                .shown(),
                            made.files[0], made.files[1]},
                  .warnings = made.warnings};
}

} // namespace uproar
