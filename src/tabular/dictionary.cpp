// The mnemonics of the raw logs, as Schlumberger, Halliburton, Baker Hughes, Weatherford and the
// archives write them, and the spellings of units. This file holds only data.

#include "tabular/dictionary.h"

namespace memeplex {
namespace {

constexpr LogEntry kLogs[] = {
    {LogKind::kPlain, Unit::kGamma, "GR GRC SGR GR_EDTC ECGR HSGR GAMMA GAM GAMMA_RAY",
     "GRGC GRD GAMN GRR GRS GRN GRDE GRCO GRTO GR_CAL GR_ARC GR_IMP GR_STGC ECGR_EDTC EHGR HGR "
     "GRAM GRAX GRAFM GRCFM DGRC DGRCC SGRC NGAM GGCE GRMA",
     "gamma gr", "uranium thorium potassium free cgr"},
    {LogKind::kDensity, Unit::kDensity, "RHOB DEN RHOZ ZDEN DENS ZDNC DENB DENSITY BULK_DENSITY",
     "RHO RHOC RHO8 RHOBC ROBB ROBU HDEN ZDENC BDCFM BDCM SBD2 SBDC ALCDLC DLDN",
     "bulk+density compensated+density rhob rhoz zden", "correction corr delta drho"},
    {LogKind::kNeutron, Unit::kFraction, "NPHI NEU TNPH NPOR CNL CNC CN NPHI_LS NEUTRON",
     "NPHI_LIM NPHI_LIME TNPH_LIM NPOR_LIM NPHIL NPLS NPRL CNLS CNCF CNPOR PHIN APLC HNPO HTNP "
     "TNPL NPLFM NPCKLFM BPHI SNP NPHI_SAN NPHI_SAND NPHISS TNPH_SAN NPOR_SAN NPHIS NPSS NPRS CNSS "
     "CNCSS APSC TNPS NPHI_DOL TNPH_DOL NPOR_DOL NPDL NPRD APDC",
     "neutron nphi tnph npor",
     "density sonic total effective crossplot average shale clay correction"},
    {LogKind::kSonic, Unit::kSlowness, "DT AC DTC DTCO HAC DT24 DT4P SONIC",
     "DELT DTP DTLN DTLF DTL DT35 DTCM DTCR DTCO_MPS DT24QI DTBC",
     "compressional sonic acoustic interval+transit delta+t dt dtc dtco",
     "shear s dts stoneley st"},
    {LogKind::kPlain, Unit::kSlowness, "DTS DTSM ACS DT4S",
     "DTSH DTSD DTSX DTSY DTSM_FAST DTS_FAST DTXX DTSR", "shear dts dtsm", "stoneley"},
    {LogKind::kResistivity, Unit::kResistivity,
     "RT RDEP RD ILD LLD RLLD RILD RESD HDRS AT90 RLA5 HLLD",
     "AF90 AO90 AHT90 AHF90 AHO90 AST90 ASF90 RT90 RO90 RF90 HRD IDPH RT_HRLT M2R9 M2RX M1R9 M4R9 "
     "DDLL R85O RTAO RDEEP RES_DEEP DEEP_RES RESDEEP RILD_C P40H A40H P34H RACELM RACEHM SEDP",
     "deep true+resistivity formation+resistivity ild lld rdep", "medium shallow"},
    {LogKind::kResistivity, Unit::kResistivity, "RMED ILM RILM RESM HMRS AT30 RLA3",
     "RM HRM IMPH AF30 AO30 AHT30 AHF30 AHO30 AST30 ASF30 RT30 RO30 RF30 M2R3 M1R3 M4R3 R40O "
     "RMEDIUM RES_MED P28H RPCEHM SEMP",
     "medium ilm rmed", "deep shallow"},
    {LogKind::kResistivity, Unit::kResistivity, "RS LLS RLLS RSHA RESS SFLU SFL AT10 HLLS",
     "RLL3 LL3 LL8 RLL8 SFLA SGRD DFL HDFL AF10 AO10 AHT10 AHF10 AHO10 AST10 ASF10 RT10 RO10 RF10 "
     "M2R1 M1R1 M4R1 DSLL R20O RSHAL RES_SHAL P16H SESP",
     "shallow short+normal spherically lls sfl", "deep medium micro rxo"},
    {LogKind::kResistivity, Unit::kResistivity, "RXO MSFL RXOZ MLL",
     "RX0 RXO8 RMLL RMSL RMSFL MCFL RXO_HRLT",
     "rxo flushed microlaterolog microspherically micro+spherically msfl"},
    {LogKind::kPlain, Unit::kLength, "CALI CAL HCAL CALX CALIPER",
     "CAL1 CALD CALS CALY CAL2 CLDC LCAL CALR CALIP HD1",
     "caliper calliper cali hole+diameter borehole+diameter", "differential delta bit"},
    {LogKind::kPlain, Unit::kDensity, "DRHO DENC HDRA ZCOR DCOR", "DRH DRHB DRHOB DRHFM ZCORR SCO2",
     "density+correction delta+rho drho"},
    {LogKind::kPlain, Unit::kCrossSection, "PEF PE PEFZ", "PDPE PEF8 PEFL PEB HPEF DPEFM SNP2",
     "photoelectric photo+electric pef pe", "volumetric"},
    {LogKind::kPlain, Unit::kPotential, "SP", "SPBL SPCG SPDH SPBR",
     "spontaneous self+potential sp", "baseline"},
    {LogKind::kPlain, Unit::kTrace, "THOR TH HTHO", "THORIUM GRTH", "thorium"},
    {LogKind::kPlain, Unit::kTrace, "URAN HURA", "URANIUM GRUR", "uranium"},
    {LogKind::kPlain, Unit::kFraction, "POTA HFK", "POTASSIUM GRPO", "potassium"},
};

constexpr MatrixEntry kMatrices[] = {
    {"limestone", "NPHIL NPLS NPRL CNLS APLC TNPL NPLFM NPCKLFM", "limestone lime lim ls lst"},
    {"sandstone", "NPHISS NPHIS NPSS NPRS CNSS CNCSS APSC TNPS", "sandstone sand san ss sst"},
    {"dolomite", "NPDL NPRD APDC", "dolomite dolo dol"}};

// Spellings are in lower case, without dots, dashes and spaces, and have a space on each side.
constexpr double kFoot = 0.3048;

constexpr Unit kUnits[] = {
    {Unit::kLength, 1, " m meter meters metre metres mtr м метер "},
    {Unit::kLength, kFoot, " ft f feet foot "},
    {Unit::kLength, 0.0254, " in inch inches "},
    {Unit::kLength, 0.00254, " 1in 01in "},
    {Unit::kLength, 0.01, " cm "},
    {Unit::kLength, 0.001, " mm "},
    {Unit::kFraction, 1, " v/v vv dec decp frac fraction m3/m3 ft3/ft3 cfcf cf/cf vol/vol cm3/cm3 ",
     " v/vdecimal decimal deci vol/vo vol/v v/vfrac v/vdec fract frc fractional ft3/ft cc/cc "
     "cuft/cuft v/vol m3m3 cf/c pudec volfrac д/ед дед "},
    {Unit::kFraction, 0.01, " % pu pct percent perc lpu spu dpu ",
     " percnt prcnt pcnt percentage porosityunits %v/v vol% %vol "},
    {Unit::kDensity, 1, " g/cm3 g/c3 g/cc gm/cc gr/cc gcc gcm3 gm/cm3 gr/cm3 t/m3 ",
     " gm/c3 g/ccm gr/c3 g/cm gms/cc gram/cc grams/cc g/ml kg/l kg/dm3 г/см3 "},
    {Unit::kDensity, 0.001, " kg/m3 k/m3 kgm3 ", " kg/m kg/cum kgm/m3 кг/м3 "},
    {Unit::kSlowness, 1, " us/ft us/f usec/ft usec/f uspf usft ",
     " usf us/foot usec/foot microsec/ft microseconds/ft usecs/ft uspft "},
    {Unit::kSlowness, kFoot, " us/m usec/m uspm ",
     " usm usecs/m us/meter us/metre microsec/m мкс/м "},
    {Unit::kResistivity, 1, " ohmm ohm/m ohm ohms ohmm2/m Ωm ",
     " ohmmeter ohmmetre ohmmeters ohmsm омм ohmmtr "},
    {Unit::kGamma, 1, " gapi api ", " apigr apiu apiunits grapi apiunit aapi "},
    {Unit::kPotential, 1, " mv ", " mvolt mvolts millivolt millivolts "},
    {Unit::kPermeability, 1, " md millidarcy ", " millidarcies mdarcy "},
    {Unit::kPermeability, 1000, " darcy "},
    {Unit::kPerLength, 1, " 1/m "},
    {Unit::kPerLength, 1 / kFoot, " 1/ft 1/f "},
    {Unit::kCrossSection, 1, " b/e b/el barn/e barns/e ",
     " b/elec barn/elec barns/elec barns/electron barn barns "},
    {Unit::kTrace, 1, " ppm "}};

}  // namespace

const std::string_view kWordsOfNoRawLog =
    "mud filtrate water fluid grain core plug apparent synthetic syn pred predicted model modelled "
    "reconstructed error uncertainty deviation sigma quality flag image azimuthal sector ratio "
    "difference casing cement expected";

std::span<const LogEntry> log_entries() { return kLogs; }
std::span<const MatrixEntry> matrix_entries() { return kMatrices; }
std::span<const Unit> unit_entries() { return kUnits; }

}  // namespace memeplex
