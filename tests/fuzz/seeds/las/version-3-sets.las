~Version
VERS. 3.0 :
WRAP. NO :
DLM. TAB :
~Well
NULL. -999.25 :
WELL. A 1 :
UWI. 100/01 :
~Log_Parameter[1]
MATR. SAND : matrix {S} | RUN[1]
~Log_Definition[1]
DEPT.FT : {F10.2}
NMR[1].ms : echo {AF;0ms}
DATE. : {DD/MM/YYYY}
~Log_Data[1] | Log_Definition[1]
1	2	01/02/2020
2	-999.25	
~Log_Definition[2]
DEPT.M :
GR.API :
~Log_Data[2] | Log_Definition[2]
3	40
~Tops_Definition
TOPN. : {S}
TOPT.M :
~Tops_Data | Tops_Definition
Upper sand	1
