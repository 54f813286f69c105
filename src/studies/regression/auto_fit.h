#pragma once

#include "studies/regression/record.h"

namespace memeplex {

inline constexpr std::size_t kEnsembleFolds = 8;

// The model `auto`, from these rows alone. Nothing if the job stopped it. `explains` asks for each
// input's importance too. `select` repeats the choice of inputs in each inner fold.
std::optional<Fit> fit_auto(const Dataset& dataset, const RowList& training,
                            SelectedFeatures chosen, const std::optional<Selection>& select,
                            const std::vector<Window>& windows, bool explains, Key key,
                            Pausable& job, std::string_view state);

// The check of the wells that these rows lie in; wells are the dataset's, and curves count among
// its variables and then the target.
std::vector<Misfit> check_wells(const Dataset& dataset, const RowList& rows,
                                const std::vector<std::size_t>& inputs);

}  // namespace memeplex
