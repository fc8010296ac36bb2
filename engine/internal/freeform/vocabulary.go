package freeform

import "github.com/handofflint/handofflint/engine/prose"

// This file is all that the mapper knows of language. The phrases follow
// [prose.NewPhrases]. Each list runs English; Chinese, Japanese and Korean;
// Spanish and Portuguese; German and French.

// labels holds what introduces each concept, in the order of the concepts.
var labels = prose.NewPhrases(
	// neutral: looks like another concept, but is none
	`next.js|nextjs|next auth|=next agent|next id|next page|next version|next run at|out of scope|non goal*|not in scope|table of contents|code block*|task id|task count|total tasks|owner id|http status|status code*|git status|follow up question*|pending approval count|resume token|planning artifact*|plan file|to do list app|rollback plan|test plan results
不在范围|范围外|対象外|スコープ外|범위 외
fuera de alcance|fora do escopo
nicht ziel*|am nächsten|hors périmètre`,

	// nextStep
	`next|nexts|=now|do now|do first|do this first|action item*|=action|=actions|handover action*|handoff action*|=action required|required action*|immediate action*|first action*|first step*|first task|action plan|recommended action*|suggested action*|todo|todos|to do|to dos|start here|start with|where to start|how to start|start command|starting point|starting prompt|startup prompt|kickoff prompt|resume prompt|continuation prompt|=prompt|to resume|^resume|resuming|resumption|to continue|continue here|continue from|continue with|=continue|continuation point|pick up|picking up|pickup|your task*|your job|your mission|your assignment|=assignment|task assignment|=the ask|=ask|=request|what to do|what you need to do|what you should do|way forward|path forward|going forward|moving forward|=tomorrow|upcoming|=instructions|instructions for|resume instruction*
下一步|下步|下一个|下一阶段|下一階段|下次|下个会话|下一轮|接下来|接下來|后续|後續|待办|待辦|行动项|行动计划|如何继续|继续工作|接手|次の|次に|次回|次へ|次セッション|次ステップ|次アクション|=次|引き継ぎ事項|引継ぎ事項|申し送り事項|인수인계 사항|交接事项|ネクスト|やること|すること|やるべき|再開|다음|할 일|해야 할|후속|이어서|재개|액션 아이템
próxim*|siguiente*|seguinte*|qué sigue|lo que sigue|pasos a seguir|a seguir|por hacer|qué hacer|cómo continuar|para continuar|como continuar|retomar|plan de acción|plano de ação|itens de ação|a fazer|o que fazer|=acciones|=ações
nächst*|naechst*|weiteres vorgehen|weitere schritte|wie geht es weiter|wie es weitergeht|wie geht's weiter|so geht es weiter|zu tun|zu erledigen|wiedereinstieg|=auftrag|prochain*|étapes suivantes|étape suivante|la suite|=suite|à faire|pour reprendre|=reprise|plan d'action|actions à mener`,

	// remaining: steps too, and "none" here says that the work is finished
	`remaining|remains|=remain|what's left|whats left|what is left|work left|left to|still to|still needed|still open|still missing|outstanding|pending|unfinished|incomplete|not done|not completed|not complete|not finished|not yet|not started|not implemented|open task*|open item*|open work|open thread*|open point*|open loop*|open action*|=open|loose end*|follow up*|followup*|backlog|=queued|=queue|needs implement*|needs to|need to|needs doing|needs work|needs attention|work needed|to be done|to implement|to build|to finish|to complete|to fix|carry over|carryover
剩余|剩餘|未完成|待完成|待处理|待處理|待开发|待实现|待做|待解决|遗留|遺留|尚未|残り|残作業|残タスク|残課題|残件|残存|残って|未完了|未着手|未対応|未実装|積み残し|남은|남아|미완료|미완성|잔여|미구현
pendiente*|restante*|qué falta|lo que falta|=falta|queda por|sin terminar|pendente*|pendência*|o que falta|em aberto
offene punkte|offene aufgabe*|offene arbeit*|=offen|noch offen|noch zu|was fehlt|was noch|ausstehend*|verbleibend*|restarbeit*|reste à|restant*|ce qui reste|ce qu'il reste|en attente|en suspens|points ouverts|tâches ouvertes`,

	// outlook: says what to do only when nothing above does
	`plan|plans|planned|roadmap|future|priorit*|recommend*|suggest*|propos*|deliverable*|known gap*|=gaps|known issue*|known bug*|known problem*|open issue*|open question*|open decision*|open bug*|open problem*|active issue*|current issue*|current problem*|=issues|deferred|unresolved|checklist|=steps|implementation step*|implementation phase*|implementation order|=tasks|task list|work item*|=the work|current task|active task|enhancement*|improvement*|left off|=quick start|decisions needed|=requirements|=later|=fix|=the fix|=solution|nice to have
计划|計劃|規劃|规划|建议|建議|优先|已知问题|未解决|路线图|任务清单|今後|計画|課題|優先|推奨|提案|既知の問題|予定|향후|계획|우선순위|권장|제안|알려진 이슈|알려진 문제|미해결
plano|hoja de ruta|prioridad*|recomend*|sugerencia*|sugest*|futuro*|problemas conocidos|problemas conhecidos|preguntas abiertas|=tareas|=tarefas|entregável*|entregáveis|entregable*
ausblick|empfehlung*|empfohlen*|vorschl*|offene frage*|bekannte probleme|=aufgaben|feuille de route|recommand*|problèmes connus|questions ouvertes|=tâches|livrable*`,

	// running
	`in progress|in flight|wip|ongoing|underway|currently working|working on|partially done|partially complete*|half done
进行中|進行中|正在进行|作業中|対応中|진행 중|작업 중
en curso|en progreso|en proceso|em andamento|em curso|em progresso
in arbeit|in bearbeitung|laufende*|en cours`,

	// completed
	`completed|completed todo*|completed action item*|completed follow up*|=complete|=done|done this|was done|is done|what's done|been done|work done|we did|i did|accomplish*|achievement*|finished|shipped|delivered|implemented|what changed|changes made|recent changes|=changes|files changed|changed files|files modified|modified files|files created|files touched|fixes applied|what was built|been built
已完成|完成的|完成内容|本次完成|已实现|完了した|完了済|=完了|実施内容|実施した|やったこと|実装済|完了事項|완료된|완료한|=완료|한 일|완료 사항
completado*|realizado*|=hecho|se hizo|concluído*|=feito|foi feito
erledigt*|abgeschlossen*|umgesetzt*|réalisé*|=fait|été fait|terminé*|accompli*`,

	// blockers
	`blocker*|=blocked|blocked by|blocked on|blocked item*|blocked task*|=blocking|blocking issue*|blocking item*|blocking problem*|what's blocking|what is blocking|impediment*|roadblock*|showstopper*|stuck on|waiting on|waiting for
阻塞|阻碍|阻礙|卡点|卡點|ブロッカー|ブロック要因|阻害|障害|詰まって|블로커|차단|막힌|장애
bloqueo*|bloqueante*|bloqueador*|bloqueado por|obstáculo*|bloqueio*
blockade*|blockiert|hindernis*|blocage*|bloquant*|bloqué par|obstacle*`,

	// risks: beside "blockers", it makes the entries tentative
	`risk*|question*|concern*|caveat*|issue*|gotcha*|note*|potential|possible|constraint*|limitation*|dependenc*|watch*|warning*|decision*|unknown*|problem*|anti pattern*
风险|風險|问题|注意|リスク|懸念|質問|리스크|위험|이슈|주의
riesgo*|risco*|pregunta*|pergunta*|duda*|dúvida*
risik*|frage*|hinweis*|risque*`,

	// resolved: cancels the open concepts beside it
	`resolved|fixed|cleared|closed|solved|unblocked|former|encountered|overcome|non blocking|nonblocking|non blocker*|not a blocker|no blocker*|addressed
已解决|已解決|已修复|解決済|解消|対応済|해결된|해결됨|해결 완료
resuelto*|resolvido*|solucionado*
gelöst*|behoben*|résolu*`,

	// criteria
	`criteria|criterion|definition of done|=dod|done when|done means|done if|complete when|=acceptance|acceptance test*|acceptance check*|exit condition*|success metric*|what done looks like|completion condition*
验收标准|驗收標準|验收条件|完成标准|完成条件|成功标准|完了条件|完了基準|受け入れ条件|受け入れ基準|受入条件|完了の定義|완료 조건|완료 기준|인수 조건|수용 기준|성공 기준
criterio*|definición de hecho|definición de terminado|definição de pronto
akzeptanzkriteri*|abnahmekriteri*|erfolgskriteri*|kriterien|fertig wenn|critère*|définition de terminé`,

	// evidence
	`evidence|verification*|verified|validation*|=test|=tests|=testing|test result*|test status|testing status|test suite|test run*|tests run|test baseline|tests pass*|test output|checks run|=checks|commands run|=proof|how to verify|build status|=ci|ci status|=qa
验证|驗證|测试结果|測試結果|=测试|证据|証拠|検証|テスト結果|=テスト|動作確認|エビデンス|검증|테스트 결과|=테스트|증거|근거
evidencia*|verificación*|validación*|=pruebas|resultados de las pruebas|verificação|validação|=testes|resultados dos testes
nachweis*|beleg*|verifikation|verifizierung|prüfung*|testergebnis*|preuve*|résultats des tests`,

	// inputs
	`files|=file|references|=reference|artifact*|artefact*|=inputs|resources|required reading|to read|read first|=links|key docs|key path*|=paths|=documents|=docs
文件|文档|參考|参考|檔案|ファイル|参照|資料|파일|참고|문서
archivos|ficheros|referencias|arquivos
dateien|referenzen|quellen|fichiers`,

	// objective
	`objective*|goal|goals|=purpose|=mission|=aim|=intent|original request|user request|problem statement|what we're building|what we are building|trying to do
目标|目標|目的|ゴール|목표|목적
objetivo*|=propósito|=finalidad
ziel|ziele|zielsetzung|=zweck|objectif*|=but`,

	// topic: stands in for an objective
	`=topic|=phase name|=task|=task(s)|=tasks|current task|active task|=subject|=focus|current focus|=work|=scope|=context|=background|summary|overview|=tl;dr|=tldr|=problem|=why|=description|=feature|=title
=任务|当前任务|概述|概要|摘要|背景|=タスク|=작업|요약|개요|배경
=tarea|=tarefa|resumen|resumo|=contexto|visão geral
=aufgabe|zusammenfassung|überblick|ausgangslage|=kontext|=tâche|=contexte|vue d'ensemble`,

	// owner
	`=owner|=owners|=owned by|=owner agent|=task owner|=current owner|=next owner|=new owner|=assignee|=assigned to|=assigned|=responsible|=dri|=maintainer|=author|=from|=to|=for|=handoff to|=handed to|=handed off to|=handoff from|=prepared by|=written by|=created by|=researcher|=recipient|=receiver|=agent|=point of contact
=负责人|=負責人|=责任人|=接手人|=交接人|=作者|=担当|=担当者|=責任者|=作成者|=引き継ぎ先|=담당|=담당자|=책임자|=작성자|=인수자
=responsable|=propietario|=encargado|=asignado a|=autor|=responsável|=dono|=atribuído a
=verantwortlich*|=zuständig*|=bearbeiter*|=für|=propriétaire|=assigné à|=auteur`,

	// status
	`=status|=state|=current status|=overall status|=final status|=task status|=project status|=work status|=handoff status|=session status
=状态|=狀態|=当前状态|=状態|=ステータス|=상태|=현재 상태
=estado|=estado actual|=estado atual|=situação
=stand|=zustand|=aktueller stand|=statut|=état|=état actuel`,

	// verdict
	`=conclusion|=conclusions|=verdict|=final verdict|=outcome|=result|=final result|=resolution
=结论|=結論|=結果|=결론
=conclusión|=conclusão|=resultado|=veredicto
=fazit|=ergebnis|=résultat`,

	// updated
	`=updated|=updated at|=updated on|=last updated|=last updated at|=last update|=last modified|=modified|=last active|=as of|=paused at
=更新时间|=更新日期|=最后更新|=最後更新|=更新日|=更新日時|=最終更新|=最終更新日|=更新|=업데이트|=최종 업데이트|=마지막 업데이트|=수정일|=최종 수정
=actualizado|=última actualización|=atualizado|=atualizado em|=última atualização
=aktualisiert|=zuletzt aktualisiert|=letzte aktualisierung|=stand|=mis à jour|=mise à jour|=dernière mise à jour`,

	// dated: stands in for updated
	`=date|=time|=timestamp|=datetime|=date/time|=created|=created at|=created on|=generated|=generated at|=written|=written at|=handoff date|=handover date|=session date
=日期|=时间|=時間|=创建时间|=交接日期|=日付|=日時|=作成日|=作成日時|=날짜|=일시|=작성일
=fecha|=creado|=data|=criado em
=datum|=erstellt|=erstellt am|=créé le`,

	// branch
	`=branch|=git branch|=branch name|=current branch|=working branch|=work branch|=active branch|=feature branch|=session branch|=on branch
=分支|=当前分支|=ブランチ|=作業ブランチ|=브랜치|=현재 브랜치
=rama|=rama actual|=ramo
=zweig|=branche`,

	// commit
	`=commit|=git commit|=last commit|=latest commit|=current commit|=head commit|=commit sha|=commit hash|=commit id|=head|=head sha|=git head|=git sha|=sha|=revision
=提交|=最新提交|=コミット|=最新コミット|=커밋|=최신 커밋|=마지막 커밋
=último commit
=letzter commit|=dernier commit`,

	// overview: a section whose keys describe the whole handoff
	`metadata|=meta|snapshot|current state|repo state|repository state|=repository|=repo|=git|git state|=session|last session|session info*|session identity|session detail*|=handoff|=handover|at a glance|=header|=info|=details|=project
元数据|基本信息|现状|現状|現在の状|基本情報|メタ|메타|기본 정보|현황
metadatos|metadados
metadaten|eckdaten|métadonnées`,
)

// foremost holds the labels of next steps that mean it wherever they stand, and whose entries come first.
var foremost = prose.NewPhrases(`next|action item*|todo|to do|start here|to resume|first step*|first action*
下一|下步|接下来|接下來|待办|次の|次に|次回|=次|다음|할 일
próxim*|siguiente*|seguinte*|por hacer|a fazer
^nächst*|als nächstes|zu tun|prochain*|étapes suivantes|étape suivante|à faire`)

// states holds what a status can say, in the order of the state constants.
var states = prose.NewPhrases(
	// unfinished: comes first, as it often holds a word for done
	`in progress|wip|ongoing|underway|active|paused|on hold|pending|partial*|incomplete|unfinished|not done|not complete*|not finished|not yet|not started|almost|mostly|nearly|half|=open|draft|started|working|running|on track|awaiting|in review|except|remaining|failed|failing
进行中|進行中|未完成|部分|暂停|基本完成|未完了|作業中|対応中|途中|一部|ほぼ|진행 중|작업 중|미완료|부분|거의
en curso|en progreso|en proceso|pendiente|parcial*|incompleto|casi|no completado|em andamento|em progresso|pendente|quase|não concluído
in arbeit|in bearbeitung|=offen|teilweise|fast fertig|nicht fertig|nicht abgeschlossen|pausiert|en cours|partiel*|presque|pas terminé*|non terminé*`,

	// done
	`complete|completed|completion|done|finished|shipped|merged|closed|resolved|delivered|released|deployed|implemented|succeeded|success|successfully|approved|accepted|passed
完成|已结束|完了|終了|완료
completado|completada|completo|completa|terminado|terminada|finalizado|finalizada|hecho|concluído|concluída|feito
abgeschlossen|fertig|erledigt|beendet|terminé|terminée|achevé|achevée|fini|=fait`,

	// stuck
	`^blocked|^stuck|^stalled
^阻塞|^受阻|^已阻塞|^被阻塞|^ブロック|^차단|^막힘|^블록
^bloqueado|^bloqueada
^blockiert|^bloqué|^bloquée`,

	// waiting
	`^ready|^ready for|^planned|^todo|^new|^queued
^待开始|^就绪|^未着手|^준비
^listo para|^pronto para
^bereit|^prêt`,

	// part: makes "done" speak of less than the whole
	`phase*|stage|step|steps|milestone*|part|sprint|iteration*|wave|round|design|research|planning|analysis|investigation|spec|code|implementation|backend|frontend|setup|session|but|locally|ready for|needs|next
阶段|階段|フェーズ|段階|단계
fase*|etapa*|paso|passo|pero|mas
stufe|schritt|aber|étape*|mais`,

	// whole: may stand beside "done" without narrowing it
	`all|everything|fully|work|task|tasks|project|is|are|and|verified|tested|100
已|全部|已全部|すべて|全て|済み|모두|됨
todo|tudo|trabajo|trabalho
alles|vollständig|tout|entièrement`,
)

// finishing holds sentences that call the work finished.
var finishing = prose.NewPhrases(`^done.|=done|pr merged|pr is merged|pr was merged|work is finished|work was completed|trabalho foi concluído|all work complete*|all work is complete*|all work is done|all work done|all tasks complete*|all tasks are complete*|all tasks are done|all tasks done|all tasks have been complete*|all items complete*|all milestones complete*|all milestones are complete*|all phases complete*|all done|everything is done|everything is complete*|everything is finished|everything is merged|the work is complete*|the work is done|the work is finished|this work is complete*|this work is done|^work is complete*|^work is done|^work is finished|task is complete*|task is done|task is finished|task complete*|project is complete*|feature is complete*|implementation is complete*|implementation complete*|fully complete*|completed successfully|successfully completed|no further action*|no further work|no action needed|no action required|no action is needed|no action is required|no follow up|no remaining work|no work remains|no open work|nothing left|nothing remains|nothing remaining|nothing more to do|nothing else to do|nothing to do|nothing outstanding|nothing pending
全部完成|均已完成|任务已完成|工作已完成|无需后续|无需进一步|すべて完了|全て完了|作業は完了|作業完了|対応不要|모두 완료|작업 완료|작업이 완료
todo completado|todo terminado|todo está hecho|trabajo está terminado|trabajo terminado|trabajo completado|no queda nada|tudo concluído|tudo pronto|trabalho concluído|trabalho está concluído|nada a fazer
alles erledigt|alles abgeschlossen|arbeit ist abgeschlossen|aufgabe ist abgeschlossen|nichts mehr zu tun|tout est terminé|travail est terminé|travail terminé|rien à faire`)

// finishingAll holds those of them that leave no doubt about the whole task.
var finishingAll = prose.NewPhrases(`^all work|^all tasks|^all done|^everything|^the work|^this work|^the task|^全部完成|^すべて完了|^모두 완료|^alles|^todo|^tudo|^tout`)

// conditional holds the words that, before such a sentence, take it back.
var conditional = prose.NewPhrases(`not|when|once|until|after|if|before|unless|whether|cuando|si|quando|se|wenn|sobald|nicht|quand|lorsque`)

// directing holds sentences that tell the reader what to do next.
var directing = prose.NewPhrases(`next step*|next action|next task|next up|up next|next session|next agent|next phase|next person|next thing|next move|next time|is next|^next|thing left|can you|could you|^then|the next|you should|you need to|you must|you will need to|you'll need to|your task|your job|we need to|we should|we still|still need*|still has to|still have to|still to do|needs to be|need to be|has to be|remains to|what remains|all that remains|all that's left|what's left|left to do|yet to be|not yet|^please|^todo|start by|start with|begin by|begin with|pick up|resume by|resume with|resume from|continue with|continue by|continue from|proceed with|proceed to|follow up|whoever|ready for review|ready to merge|waiting for|awaiting
下一步|下一阶段|接下来|下次|还需要|还需|仍需|请先|请继续|待办|尚未|次は|次に|次回|してください|する必要|残りは|다음 단계|다음으로|다음에|해야|해 주세요|해주세요|필요합니다
siguiente paso|próximo paso|lo siguiente|hay que|falta|faltan|queda por|queda pendiente|debes|próximo passo|em seguida|é preciso|é necessário|ainda precisa|você deve
als nächstes|nächste schritt|nächster schritt|muss noch|müssen noch|fehlt noch|bitte|prochaine étape|ensuite|il faut|il reste|reste à|merci de`)

// stages holds the words that number the parts of a plan, as in "Phase 2".
var stages = prose.NewPhrases(`^phase|^step|^stage|^task|^wave|^milestone|^part|^阶段|^步骤|^任务|^フェーズ|^ステップ|^단계|^fase|^paso|^etapa|^passo|^stufe|^schritt|^étape`)

// hindered holds sentences that name a blocker.
var hindered = prose.NewPhrases(`blocked by|blocked on|blocked until|blocked because|blocker is|waiting for|waiting on|cannot proceed|can't proceed|cannot continue|stuck on|because|is down|is unavailable
等待|卡在|待ち|대기 중|기다리|bloqueado por|esperando|aguardando|blockiert durch|warten auf|wartet auf|bloqué par|en attente de`)

// lacking holds what makes the sentence after "blocked" its reason.
var lacking = prose.NewPhrases(`need*|requir*|missing|cannot|can't|no access|denied|expired|fails|failing|broken|until|需要|缺少|无法|必要|できない|필요|necesit*|falta|precisa|fehlt|braucht|besoin|manque`)

// reasons holds the labels that say why a handoff is blocked.
var reasons = prose.NewPhrases(`=reason|=why|=cause|=原因|=理由|=이유|=사유|=motivo|=razón|=grund|=raison`)

// taskTitles holds the labels of the work's own tasks, as opposed to a plan or a roadmap.
var taskTitles = prose.NewPhrases(`=tasks|=subtasks|task list|work item*|任务清单|=tareas|=tarefas|=aufgaben|=tâches`)

// unstarted holds the statuses of a task that is still to do.
var unstarted = prose.NewPhrases(`=not started|=todo|=to do|=pending|=open|=planned|=未开始|=待办|=未着手|=예정|=pendiente|=pendente|=offen|=à faire`)

// waived holds what says that a criterion need not be met.
var waived = prose.NewPhrases(`optional|stretch|deferred|out of scope|dropped|descoped|n/a|可选|任意|선택|opcional|facultatif`)

// undoing holds what, just before "resolved", takes it back.
var undoing = prose.NewPhrases(`not|be|get|never|until|once|when|if|isn't|wasn't|no|não|nicht|pas`)

// dismissed holds what says that an entry under blockers blocks nothing.
var dismissed = prose.NewPhrases(`resolved|fixed|unblocked|cleared|non blocking|nonblocking|not blocking|not a blocker|no blocker*|no longer|does not block|doesn't block|optional|^previously|^was
已解决|不阻塞|解決済|解消|해결됨|resuelto|resolvido|no bloquea|gelöst|behoben|résolu|non bloquant`)
